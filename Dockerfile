FROM docker.io/library/rust:1.96-alpine AS build
RUN apk add --no-cache musl-dev && rustup target add wasm32-unknown-unknown
WORKDIR /source
COPY . .
RUN cargo build --locked --release --package relay \
    && mkdir -p /image/data \
    && cp target/release/relay /image/relay

FROM scratch
COPY --from=build /image/relay /relay
COPY --from=build --chown=65532:65532 /image/data /data
USER 65532:65532
# Mount a volume at /data. It is not declared, because Railway refuses an image that does. SQLite's
# temporary files go there too, so that the root can be read-only.
ENV RELAY_HOST=0.0.0.0 RELAY_PORT_FROM=PORT RELAY_DATA=/data/relay.db SQLITE_TMPDIR=/data
EXPOSE 3000
HEALTHCHECK --interval=30s --timeout=5s CMD ["/relay", "--check-health"]
ENTRYPOINT ["/relay"]
