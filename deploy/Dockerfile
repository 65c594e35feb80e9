FROM python:3.11-slim-bookworm

COPY pyproject.toml README.md /src/
COPY bot /src/bot
COPY cogs /src/cogs
COPY data /src/data
COPY deploy/entrypoint.sh /usr/local/bin/
RUN pip install --no-cache-dir /src \
    && useradd --system aester \
    && install -d -o aester -m 700 /var/lib/aester

USER aester
WORKDIR /var/lib/aester
VOLUME /var/lib/aester
ENV AESTER_DATABASE=/var/lib/aester/aester.sqlite3
ENTRYPOINT ["sh", "/usr/local/bin/entrypoint.sh"]
CMD ["run"]
