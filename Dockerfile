# docker build -t slidesolve .                              the service
# docker build -t slidesolve:tables --target with-tables .  the same, with the large 4x4 tables

ARG BUILDER=rust:1.95-slim-bookworm

FROM ${BUILDER} AS build
WORKDIR /src
COPY Cargo.toml Cargo.lock openapi.yaml README.md ./
COPY src src
# Naming the target keeps static linking away from build scripts and macros, which cannot have it.
RUN target="$(rustc --print host-tuple)" \
    && RUSTFLAGS="-C target-feature=+crt-static -C strip=symbols" \
       cargo build --release --locked --target "$target" \
    && cp "target/$target/release/slidesolve" /slidesolve
COPY LICENSE ./
COPY .ci/licences .ci/
RUN sh .ci/licences /licenses

FROM build AS tables
RUN /slidesolve tables build /tables

FROM scratch AS base
COPY --from=build /slidesolve /slidesolve
COPY --from=build /licenses /licenses
USER 65532:65532
ENV SLIDESOLVE_HOST=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=15s --timeout=5s --start-period=5s CMD ["/slidesolve", "healthcheck"]
ENTRYPOINT ["/slidesolve"]

FROM base AS with-tables
COPY --from=tables /tables /tables
ENV SLIDESOLVE_TABLES=/tables

# Last, so that it is the default.
FROM base AS service
