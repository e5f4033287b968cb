#!/usr/bin/env bash
# A folder of src/ may include only itself and the folders of earlier rows, and only src/gpu knows webgpu.h.
# src/life knows only the public headers and the standard library, as any game does.
set -euo pipefail
cd "${1:-$(dirname "${BASH_SOURCE[0]}")/..}"

rows='core life; geometry hex sound; babel land voxel; scenery; edit; api map scene; exports play; runtime; gpu; render; app; outdoors; worlds'

grep -rnE '^#include ["<]' src | awk -F: -v rows="$rows" '
  function folder(path, parts) {
    split(path, parts, "/")
    return parts[1] == "worlds" ? parts[1] "/" parts[2] : parts[1]
  }
  function row(name) {
    sub("/.*", "", name)
    return rowOf[name]
  }
  function refuse(reason) {
    print $1 ":" $2 ": " reason > "/dev/stderr"
    failed = 1
  }
  BEGIN {
    for (i = split(rows, list, ";"); i > 0; i--)
      for (j = split(list[i], names, " "); j > 0; j--) rowOf[names[j]] = i
  }
  {
    from = folder(substr($1, length("src/") + 1))
    split($3, quoted, /["<>]/)
    to = quoted[2] ~ /\// ? folder(quoted[2]) : "" # <map> is no folder.
    if (!row(from)) refuse(from " is in no row")
    else if (from == "life" && to != "" && to != "life" && to != "aleph") refuse("life may include only aleph/")
    else if (row(to) && to != from && row(to) >= row(from)) refuse(from " may not include " to)
    else if (quoted[2] ~ /(webgpu|wgpu)\.h$/ && from != "gpu") refuse("only gpu may include " quoted[2])
    else if (quoted[2] ~ /^(GLFW|imgui)/) refuse("only the desktop shell may include " quoted[2])
  }
  END { exit failed }'
