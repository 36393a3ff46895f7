#!/usr/bin/env bash
# The Debian package holds what `cmake --install` installs, and works from anywhere.
# shellcheck source=tests/ecosystem/common.sh
source "$(dirname "$0")/common.sh"
require cpack dpkg-deb dpkg-shlibdeps file jq

exits 0 cpack --config "$build_dir/CPackConfig.cmake" -B package
dpkg-deb --field package/*.deb Depends >depends
for dependency in libc6 libdw1 libjansson4 libzydis 'spirv-tools (>='; do
    says "$dependency" depends
done
dpkg-deb --extract package/*.deb root
exits 0 cmake --install "$build_dir" --prefix "$scratch/prefix"
diff -r root/usr prefix || fail "the package and the installed tree differ"

[[ -z $(find root -type l) ]] || fail "the package holds links"
! grep -rlF -e "$source_dir/" -e "$build_dir/" root || fail "these files name the checkout"
diff -r "$source_dir/corpus/regression" root/usr/lib/spvhound/regression

# With no other builds, the validator is the packaged one.
export SPVHOUND_TOOLS=$scratch/none
unset SPVHOUND
root/usr/bin/spvhound targets --json >targets.json
says "$scratch/root/usr/lib/spvhound/tools/" targets.json
does_main_job root/usr/bin/spvhound out
export XDG_CACHE_HOME=$scratch/cache
exits 0 root/usr/bin/spvhound fuzz opt --lib /usr/lib/x86_64-linux-gnu/libSPIRV-Tools-opt.a \
    --runs 10 --jobs 1 --reduce-time 0 --out own
says opt@local
exits 2 root/usr/bin/spvhound-nightly --out out --regression none --time soon
says "spvhound: --time"
