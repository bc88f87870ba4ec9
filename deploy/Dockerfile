# From the repository's root:  docker build -f deploy/Dockerfile -t picket:0.1.0 .
# BASE is any image with Node 24 and a shell. DIST=prebuilt takes the output of `npm run build` and needs no network.
ARG BASE=node:24-slim

FROM ${BASE} AS dist
ARG DIST=source
WORKDIR /src
COPY . .
RUN [ "$DIST" = prebuilt ] || npm run build

FROM ${BASE}
# journalctl has no package of its own.
RUN command -v journalctl || { apt-get update && apt-get install -y --no-install-recommends systemd && rm -rf /var/lib/apt/lists/*; }
COPY --from=dist /src/cli/dist /opt/picket/dist
COPY --from=dist /src/node_modules/koffi /opt/picket/node_modules/koffi
COPY --from=dist /src/node_modules/@koromix /opt/picket/node_modules/@koromix
COPY deploy/base/blackbox.yml /etc/blackbox_exporter/config.yml
RUN ln -s /opt/picket/dist/picket.mjs /usr/local/bin/picket
# Node 24's default young generation alone would take a third of a prober's memory limit.
ENV NODE_OPTIONS=--max-semi-space-size=8
USER 65532:65532
EXPOSE 9115
ENTRYPOINT ["node", "/opt/picket/dist/picket.mjs"]
# As in blackbox_exporter's image, so that this one can take its place.
CMD ["--config.file=/etc/blackbox_exporter/config.yml"]
