#!/bin/sh
# Usage: image-files.sh ARCHITECTURE OUT
# For the Dockerfile. Gathers in OUT all that the image adds to its base, and runs no program of ARCHITECTURE.
set -eu
arch=$1 out=$2
case $arch in
  amd64) cpu=x64 ;;
  arm64) cpu=arm64 ;;
  *) echo "The image is for amd64 and arm64, not for \"$arch\"." >&2; exit 1 ;;
esac

add_picket() {
  mkdir -p "$out/opt/picket" "$out/etc/blackbox_exporter" "$out/usr/local/bin"
  cp -R cli/dist "$out/opt/picket/"
  cp deploy/base/blackbox.yml "$out/etc/blackbox_exporter/config.yml"
  cp deploy/launch.sh "$out/opt/picket/"
  chmod 755 "$out/opt/picket/launch.sh"
  ln -s /opt/picket/launch.sh "$out/usr/local/bin/picket"
}

# koffi's native code is a package for each architecture, and npm has installed only the builder's.
add_koffi() {
  native=node_modules/@koromix/koffi-linux-$cpu
  [ -d "$native" ] || npm ci --os=linux --cpu="$cpu" --omit=dev --workspaces=false --ignore-scripts --no-audit --no-fund
  mkdir -p "$out/opt/picket/node_modules/@koromix"
  cp -R node_modules/koffi "$out/opt/picket/node_modules/"
  cp -R "$native" "$out/opt/picket/$native"
}

# journalctl has no package of its own. Installing systemd would run its scripts, so it is unpacked instead, along with
# whatever it needs and the base lacks.
add_journalctl() {
  work=$(mktemp -d)
  mkdir -p "$work/lists/partial" "$work/archives/partial" "$work/root/usr/bin" "$work/root/usr/lib"
  # This runs in the same base, which has the same packages for each architecture.
  sed "s/^Architecture: $(dpkg --print-architecture)\$/Architecture: $arch/" /var/lib/dpkg/status >"$work/status"
  set -- -qq -o APT::Architecture="$arch" -o APT::Architectures="$arch" -o APT::Sandbox::User=root \
    -o Dir::State::status="$work/status" -o Dir::State::lists="$work/lists" -o Dir::Cache="$work" \
    -o Dir::Cache::archives="$work/archives" -o Debug::NoLocking=true
  apt-get "$@" update
  apt-get "$@" install --download-only --no-install-recommends systemd

  ln -s usr/bin usr/lib "$work/root/"
  mkdir -p "$out/var/lib/dpkg/status.d" "$out/usr/bin" "$out/usr/lib"
  for deb in "$work"/archives/*.deb; do
    dpkg-deb --fsys-tarfile "$deb" | tar -x --keep-directory-symlink -C "$work/root"
    # Scanners for vulnerabilities look here.
    dpkg-deb --field "$deb" >"$out/var/lib/dpkg/status.d/$(dpkg-deb --field "$deb" Package)"
  done
  cp -a "$work/root/usr/bin/journalctl" "$out/usr/bin/"
  cp -a "$work"/root/usr/lib/*-linux-gnu "$out/usr/lib/"
  (cd "$work/root" && cp --parents usr/share/doc/*/copyright "$out")
}

add_picket
add_koffi
command -v journalctl || add_journalctl
chmod -R a+rX "$out"
