# From the repository's root:  docker buildx build --platform linux/amd64,linux/arm64 -f deploy/Dockerfile .
# Every RUN is in a stage for the builder's own architecture, so no emulation is needed. docs/releasing.md has the arguments.
ARG BASE=node:24-slim

FROM --platform=$BUILDPLATFORM ${BASE} AS build
# Node 24.17 to 24.19 refuse a certificate for an IPv6 address, and so the API server of an IPv6 cluster.
ARG MIN_NODE=24.20
RUN node -e "process.exit(Number(process.versions.node.localeCompare('$MIN_NODE', 'en', { numeric: true }) < 0))" || \
    { echo "The base image has Node $(node --version), and needs $MIN_NODE or later. Build with --pull." >&2; exit 1; }
ARG DIST=source
WORKDIR /src
COPY . .
RUN [ "$DIST" = prebuilt ] || npm run build
ARG TARGETARCH
RUN sh deploy/image-files.sh "$TARGETARCH" /files

FROM ${BASE}
COPY --from=build /files/ /
USER 65532:65532
EXPOSE 9115
ENTRYPOINT ["/opt/picket/launch.sh"]
# As in blackbox_exporter's image, so that this one can take its place.
CMD ["--config.file=/etc/blackbox_exporter/config.yml"]
