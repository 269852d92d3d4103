"""Chapter 12: softmax, one neuron, and one hidden layer."""

from lessons_lib.explorers.from_neuron_to_network.diagrams import (
    hidden_layer_picture,
    neuron_picture,
)
from lessons_lib.explorers.from_neuron_to_network.species import three_species
from lessons_lib.explorers.from_neuron_to_network.xor import (
    network,
    new_features_picture,
    one_neuron,
)

__all__ = [
    "hidden_layer_picture",
    "network",
    "neuron_picture",
    "new_features_picture",
    "one_neuron",
    "three_species",
]
