# docs/server.md has the commands that build and run it.
FROM python:3.11-slim

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt "/src[postgres]" \
    && useradd --uid 1000 umpire \
    && install -d -o umpire -m 700 /data

USER umpire
WORKDIR /data
VOLUME /data
ENTRYPOINT ["umpire"]
CMD ["run"]
