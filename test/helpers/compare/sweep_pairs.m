## Sweeps the binary operations over each class in LEFT with each in RIGHT.
function sweep_pairs (left, right)
  for a = cellstr (left)
    for b = cellstr (right)
      for kind = {"special", "ordinary", "whole"}
        sweep (sample_pairs (a{1}, b{1}, kind{1}));
      endfor
    endfor
  endfor
endfunction
