FROM python:3.11-slim

WORKDIR /src
COPY requirements.txt ./
RUN pip install --no-cache-dir --requirement requirements.txt
COPY pyproject.toml README.md ./
COPY kingsite kingsite
COPY game game
COPY frontend frontend
RUN pip install --no-cache-dir --no-deps . \
    && useradd --system --uid 900 kingsite \
    && install --directory --owner kingsite --mode 700 /data

USER kingsite
WORKDIR /data
ENV KINGSITE_DATA=/data KINGSITE_PUBLISHED_AT=8000
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["kingsite"]
CMD ["serve", "--host", "0.0.0.0"]
