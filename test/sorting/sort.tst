## Sorting, and what follows from the order.

%!shared types
%! types = {"double", "single", "complex double", "complex single", "logical", "int8", "int16", ...
%!          "int32", "int64", "uint8", "uint32", "uint64"};

%!test
%! for type = types
%!   x = tied_values (type{1}, [23 5 3], true);
%!   agree_along (@sort, {x}, "outputs", 2);
%!   agree_along (@(x, dim) sort (x, dim, "descend"), {x}, "outputs", 2);
%! endfor

%!test
%! for type = {"double", "single", "int16"}
%!   x = tied_values (type{1}, [1 300], true);
%!   agree (@sort, {x});
%!   agree (@sort, {x, "descend"});
%!   assert (gather (sort (gpuArray (x), "DESCEND")), sort (x, "descend"));
%! endfor
%! agree (@sort, {[realmin / 4, -realmin / 4, -realmax, 0, -0, NaN, -NaN, realmax]}, "outputs", 2);
%! agree (@sort, {[-1 1 i -i complex(-1, -0) NaN NaN+i Inf complex(Inf, NaN)]}, "outputs", 2);
%! agree (@(x) sort (sqrt (x)), {[4 -9 1 -16]});
%! agree (@(z) sort (z - 2i), {[-5 3 1] + 2i});

## Long and short lines, with few ties and with many.
%!test
%! for dims = {[200001 1], [3 30001], [4097 19], [33 300 4]}
%!   x = sin (reshape (1:prod (dims{1}), dims{1}));
%!   agree_along (@sort, {x, single(x), int16(99 * x)}, "outputs", 2);
%! endfor

%!test
%! x = tied_values ("double", [31 23]);
%! for view = {@(x) x', @(x) x(end:-1:1, 2:3:end), @(x) circshift(x, [5 7]), @(x) 2 * x}
%!   agree_along (@(x, dim) sort (view{1} (x), dim), {x}, "outputs", 2);
%! endfor

%!test
%! agree_along (@sort, {[], zeros(0, 3), zeros(2, 0, 3), int8([]), 3, i}, "outputs", 2);
%! for args = {{0}, {"up"}, {"descend", 2}, {1, 2}, {"ascend", "descend"}}
%!   agree (@sort, [{[2 1]}, args{1}], "device", 1);
%! endfor

%!test
%! for type = {"double", "complex double", "logical", "int8"}
%!   x = tied_values (type{1}, [200 3], true);
%!   agree (@sortrows, {x}, "outputs", 2);
%!   for columns = {2, [3 1], [-1 -2 -3], [2 -1 3], 0, 4}
%!     agree (@sortrows, {x, columns{1}}, "outputs", 2, "device", 1, "fallback", iscomplex (x));
%!   endfor
%! endfor
%! for x = {[], zeros(0, 3), zeros(3, 0), [2 1], [-3 i; 2 1]}
%!   agree (@sortrows, x, "outputs", 2);
%! endfor

%!test
%! for x = {[1 2 2], [2 2 1], [1 NaN NaN], [NaN 1], [1 NaN 2], [1 i -1], [0 -0 0], [], 3, ...
%!          int8([1; 2]), [true false], eye(2)}
%!   agree (@issorted, x);
%!   for mode = {"ascend", "descend", "either", "up"}
%!     agree (@issorted, [x, mode]);
%!   endfor
%! endfor
%! agree (@issorted, {ones(1, 2, 2), "rows"});
%! x = tied_values ("double", [50 3], true);
%! for y = {x, sortrows(x), sortrows(x, [1 2]), sortrows(x, -(1:3))}
%!   agree (@issorted, {y{1}, "rows"});
%!   agree (@issorted, {y{1}, "rows", "either"}, "fallback", true);
%!   agree (@issorted, {y{1}, "rows", "descend"});
%! endfor

%!test
%! for type = {"double", "logical", "uint8"}
%!   x = tied_values (type{1}, [9 6 4]);
%!   for n = {1, 4, 2:3, [4 3 2], [1 3], 0, 99}
%!     agree_along (@(x, dim) nth_element (x, n{1}, dim), {x});
%!   endfor
%! endfor
%! agree (@nth_element, {[3 1 NaN 2], [4 3]}, "device", 1);
