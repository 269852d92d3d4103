# A student's server. Its build context is a folder that holds the course's wheel.
FROM python:3.13-slim

# The version that the Helm chart runs: APP VERSION in `helm search repo jupyterhub/jupyterhub`.
ARG JUPYTERHUB_VERSION
COPY *.whl /tmp/
RUN pip install --no-cache-dir /tmp/*.whl "jupyterhub==${JUPYTERHUB_VERSION:?}" \
    && useradd --create-home --uid 1000 jovyan

ENV OPENBLAS_NUM_THREADS=1 OMP_NUM_THREADS=1 MKL_NUM_THREADS=1
USER 1000
WORKDIR /home/jovyan
