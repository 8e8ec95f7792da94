FROM python:3.13-slim

COPY requirements.txt requirements-postgres.txt /source/
RUN pip install --no-cache-dir -r /source/requirements-postgres.txt
COPY . /source/
RUN pip install --no-cache-dir --no-deps /source \
    && useradd --create-home --uid 1000 palmares \
    && install -d -o palmares -g palmares -m 700 /data

USER palmares
ENV PALMARES_DATA=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["palmares", "serve", "--host", "0.0.0.0"]
