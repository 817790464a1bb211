## A \ B, for the LEVELS that factor_banded gives of A.
function X = solve_banded (levels, B)
  [n, count] = size (B);
  [width, depth] = deal (rows (levels{1}), columns (levels) - 1);
  multiply = merge (width == 1, {@times}, {@pagemtimes}){1};
  X = permute (reshape (resize (B, width * 2 ^ depth, count), width, [], count), [1, 3, 2]);
  odds = cell (1, depth);
  for k = 1:depth
    odds{k} = multiply (levels{1, k}, X(:, :, 1:2:end));
    X = X(:, :, 2:2:end) - multiply (levels{4, k}, odds{k}) ...
        - multiply (levels{5, k}, turned (odds{k}, -1));
  endfor
  X = multiply (levels{1, end}, X);
  for k = depth:-1:1
    odd = odds{k} - multiply (levels{2, k}, turned (X, 1)) - multiply (levels{3, k}, X);
    X = reshape ([odd, X], width, count, []);
  endfor
  X = reshape (permute (X, [1, 3, 2]), [], count)(1:n, :);
endfunction

function x = turned (x, pages)
  if (! ismatrix (x))
    x = circshift (x, pages, 3);
  endif
endfunction
