"""Bring a language's catalogues up to date, and list what is left to translate.

python -m scripts.translate zh [NAME...]     a NAME is "03", "contents" or "package"
"""

from typing import Annotated

import typer

from lessons_lib.authoring import messages, translation
from lessons_lib.authoring.sources import read_source, source_files


def main(language: str, names: Annotated[list[str] | None, typer.Argument()] = None) -> None:
    wanted = tuple(names or [""])
    for name, english in messages.english_messages().items():
        if name.startswith(wanted):
            messages.update_catalogue(name, english, language)
            for problem in messages.message_problems(english, language):
                print(f"{name}.po: {problem}")
    for source in source_files():
        if source.stem.startswith(wanted):
            notebook = read_source(source)
            print(*translation.problems(notebook, source.stem, language), sep="\n")
            done = translation.read_prose(source.stem, language)
            for key, text in translation.english_prose(notebook).items():
                if key not in done:
                    print(f"\n<!-- cell {key} -->\n{text}")


if __name__ == "__main__":
    typer.run(main)
