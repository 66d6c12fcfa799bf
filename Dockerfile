FROM python:3.12-slim

COPY . /source
RUN pip install --no-cache-dir -c /source/constraints.txt "/source[postgres]" \
    && useradd --system --uid 10001 sweepdice \
    && install -d -o sweepdice /data

USER sweepdice
WORKDIR /data
VOLUME /data
# The health endpoint listens only inside the container, unless HEALTH_HOST says otherwise.
ENV DATABASE_URL=sqlite+aiosqlite:////data/sweepdice.db HEALTH_PORT=8080 PYTHONUNBUFFERED=1
HEALTHCHECK --interval=60s --timeout=10s --start-period=120s CMD ["sweepdice", "health"]
CMD ["sweepdice", "run"]
