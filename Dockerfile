ARG BUILDER=docker.io/library/rust:1.95-bookworm
# glibc and CA certificates, with no shell or package manager.
ARG BASE=gcr.io/distroless/cc-debian12:nonroot

FROM ${BUILDER} AS build
WORKDIR /src
COPY Cargo.toml Cargo.lock ./
COPY examples/slurm-cluster.yaml examples/
COPY src src
# Cargo.toml names the tests and the benchmark, which are not built here.
RUN mkdir -p tests/e2e benches/fleet && touch tests/e2e/main.rs benches/fleet/main.rs \
    && cargo build --release --locked --bin hypercompute && cp target/release/hypercompute /hypercompute

FROM ${BASE}
COPY --from=build /hypercompute /hypercompute
USER 65532:65532
EXPOSE 8080
ENTRYPOINT ["/hypercompute"]
CMD ["run", "--listen=0.0.0.0:8080"]
