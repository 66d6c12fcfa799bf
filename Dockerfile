FROM python:3.12-slim

COPY . /source
RUN pip install --no-cache-dir -c /source/constraints.txt /source \
    && useradd --system --uid 10001 sweepdice \
    && install -d -o sweepdice /data

USER sweepdice
WORKDIR /data
VOLUME /data
ENV DATABASE_URL=sqlite+aiosqlite:////data/sweepdice.db PYTHONUNBUFFERED=1
CMD ["sweepdice", "run"]
