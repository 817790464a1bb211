## Functions that select, move or repeat elements.

%!shared arrays
%! arrays = {[0, 3, NaN; 4, 0, -6], [0, 2, 0, 5], [0; 2; 7], 5, 0, [], zeros(1, 0), zeros(0, 3), ...
%!           reshape([1, 0, 3], 1, 1, 3), reshape(mod (1:12, 3), 2, 3, 2), magic(4) > 8, ...
%!           false(0, 0), true(1, 1, 2), int8([0, 1; 2, 3; 4, 0]), single([1i, 0; 2, 3])};

%!test
%! for x = arrays
%!   for options = {{}, {1}, {2, "last"}, {9, "first"}, {0}, {1e20}, {1.5}, {-1}, {1, "middle"}}
%!     for outputs = 1:3
%!       agree (@find, [x, options{1}], "outputs", outputs, "device", 1);
%!     endfor
%!   endfor
%!   agree (@nonzeros, x);
%! endfor

%!test
%! for x = arrays
%!   for options = {{}, {1}, {-1}, {5}, {-5}}
%!     for f = {@diag, @tril, @triu}
%!       agree (f{1}, [x, options{1}]);
%!     endfor
%!   endfor
%!   agree (@diag, [x, {3, 5}]);
%!   agree (@triu, [x, {1, "pack"}]);
%! endfor
%! agree (@(x) diag (x(end:-1:1, 2:end)', -1), {magic(5)});

%!test
%! for x = arrays
%!   agree (@kron, [x, {[1, 2; 3, 4; 5, 6]}]);
%!   agree (@kron, [{[1, -2]}, x, {[3; 4]}], "device", 2);
%!   agree (@vec, x);
%!   agree (@vec, [x, {3}]);
%! endfor

%!test
%! for x = arrays
%!   for counts = {{2}, {0}, {2, 3}, {1, 2, 2}, {[2, 0, 1, 3]}, {[1, 2], 2}, {2, [0, 3, 1]}}
%!     if (! isempty (x{1}))
%!       agree (@repelem, [x, counts{1}]);
%!     endif
%!   endfor
%! endfor

%!test
%! for x = arrays([1:4, 10, 14])
%!   for f = {@flip, @fliplr, @flipud, @rot90, @fftshift, @ifftshift, @(x) shiftdim (x, 1), ...
%!            @(x) postpad (x, 5), @(x) prepad (x, 2), @toeplitz, @hankel, @(x) blkdiag (x, 2, x), ...
%!            @(x) cell2mat ({x, x; x, x}), @(x) repmat (x, 2, [1, 2]), @(x) repmat (x, [2, 1], 2)}
%!     agree (f{1}, x);
%!   endfor
%! endfor
%! agree (@meshgrid, {1:3, 4:7}, "outputs", 2);
%! agree (@ndgrid, {1:3, 4:7, 1:2}, "outputs", 3);

%!test
%! for subscripts = {{[1, 2; 3, 1], [4, 1; 2, 2]}, {2, 3, 2}, {int8(2), single(8)}, {24}, {[], []}, ...
%!                   {1, 1, 1, 1}, {4, 1}, {0, 1}, {1.5, 1}, {[1, 2], 1}, {true, 1}}
%!   agree (@(varargin) sub2ind ([3, 4, 2], varargin{:}), subscripts{1});
%! endfor
%! for positions = {reshape(1:24, 6, 4), int8(7), [], [true, false, true], 25, 0, 1.5}
%!   for outputs = 1:4
%!     agree (@(k) ind2sub ([3, 4, 2], k), positions, "outputs", outputs,
%!            "fallback", isequal (positions, {25}));
%!   endfor
%! endfor
%! agree (@(k) ind2sub ([99999989, 90000001], k), {99999989 * 90000000 + (-1:1)}, "outputs", 2);

%!test
%! x = reshape (1:24, 3, 4, 2);
%! for f = {@(x) mat2cell (x, [1, 0, 2], [3, 1]), @(x) mat2cell (x, 3, [2, 2], [1, 1]), ...
%!          @num2cell, @(x) num2cell (x, [1, 3]), @(x) num2cell (x, 4), ...
%!          @(x) cellslices (x, [1, 3, 2], [2, 2, 3]), @(x) cellslices (x, 2, 4, 2)}
%!   want = f{1} (x);
%!   assert (size (f{1} (gpuArray (x))), size (want));
%!   for k = 1:numel (want)
%!     agree (@(x) f{1} (x){k}, {x});
%!   endfor
%! endfor
%! agree (@(x) mat2cell (x, [1, 1]){1}, {x});
%! agree (@(x) mat2cell (x, [2, 1]){2}, {magic(3)});

## Large narrow arrays are turned in patches, whose edges these sizes and offsets all miss.
%!test
%! for type = {"uint8", "int16", "logical"}
%!   x = cast (mod (reshape ((1:3 * 263 * 507) .^ 2, 263, 507, 3), 251) .* (mod (1:507, 3) > 0),
%!             type{1});
%!   agree (@(x) permute (x, [2, 1, 3]), {x});
%!   agree (@(x) x(2:end-1, 1:480, 2)', {x});
%!   agree (@(x) permute (x(:, end:-1:1, :), [3, 2, 1]), {x});
%!   agree (@(x) max (x(:, 1:263, 1)', x(:, 2:264, 3)), {x});
%! endfor
