## Calls F on each page of the arrays in the cell ARGS, and stacks each of its COUNT results.
function stacked = each_page (caller, f, args, count)
  pages = common_pages (caller, args);
  total = prod (pages);
  numbers = page = cell (size (args));
  for k = 1:numel (args)
    own = size (args{k}, 2 + (1:numel (pages)));
    numbers{k} = reshape (1:prod (own), [own, 1]) + zeros ([pages, 1]);
  endfor

  results = cell (count, max (total, 1));
  for p = 1:columns (results)
    for k = 1:numel (args)
      if (total > 0)
        page{k} = args{k}(:, :, numbers{k}(p));
      else
        ## One call on a stand-in tells the size and class of the results.
        page{k} = full (eye (size (args{k}, 1:2))) + sum (args{k}(:));
      endif
    endfor
    [results{:, p}] = f (page{:});
  endfor

  stacked = cell (1, count);
  for k = 1:count
    if (! size_equal (results{k, :}) || ! ismatrix (results{k, 1}))
      error ("%s: the results for all pages must be matrices of one size", caller);
    endif
    joined = cat (3, results{k, :});
    stacked{k} = reshape (joined(:, :, 1:total), [size(results{k, 1}), pages]);
  endfor
endfunction
