# Reports each #include that goes up the layers of doc/architecture.md, or around gpuarray.h.
BEGIN {
  count = split("base prototype device array codegen graph compiler ops", names)
  for (k = 1; k <= count; k++) rank[names[k]] = k
}

function complain(reason) {
  printf "%s:%d: %s: %s\n", FILENAME, FNR, $0, reason
  status = 1
}

/^# *include/ && FILENAME ~ /^(src|kernels)\// {
  split(FILENAME, own, "/")
  split($0, quoted, /["<>]/)
  split(quoted[2], target, "/")
  if (target[1] == ".." && (own[2] != "octave" || quoted[2] ~ /engine\//))
    complain("name a header from the top of its layer")
  else if (target[1] == "octave" && own[2] != "octave")
    complain("only src/octave may use Octave's headers")
  else if (!(target[1] in rank) || $0 ~ /</)
    next
  else if (own[1] != "src" || own[2] != "engine")
    complain("outside the engine, only gpuarray.h is visible")
  else if (!(own[3] in rank))
    complain("this folder is not one of the layers")
  else if (rank[target[1]] > rank[own[3]])
    complain(target[1] " lies above " own[3])
}

END { exit status }
