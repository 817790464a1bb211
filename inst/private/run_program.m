## Runs a program whose arguments, the WORDS after the first, reach it as they are.
function [status, output] = run_program (words)
  quoted = strcat ({" '"}, strrep (words, "'", "'\\''"), "'");
  [status, output] = system ([quoted{:} " 2>&1 </dev/null"]);
endfunction
