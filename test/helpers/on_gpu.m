## True if the tests run on a GPU. Use as `%!testif ; on_gpu ()`, so that skips are counted.
function yes = on_gpu ()
  yes = gpuDevice ().Index > 0;
endfunction
