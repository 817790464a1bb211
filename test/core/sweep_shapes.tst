## Every row of the table of operations over shapes, scalars, and operands on the host.

%!function x = shaped (type, shape, seed = 0)
%!  x = reshape (sample_values (type, "ordinary", prod (shape), seed), shape);
%!endfunction

%!test
%! for type = {"double", "complex single", "int16", "logical"}
%!   for shape = {[0, 0], [0, 3], [2, 0, 4]}
%!     x = shaped (type{1}, shape{1});
%!     sweep ({x});
%!     sweep ({x, x});
%!     sweep ({x, 2});
%!     sweep ({true(shape{1}), x, x});
%!   endfor
%! endfor

%!test sweep ({shaped("double", [3, 1, 4, 5])});
%!test sweep ({-0.75});
%!test sweep ({-0.75, 2.5});

## Broadcasting, and shapes that do not fit.
%!test
%! for shapes = {[5, 1], [4, 1, 3], [0, 1], [2, 3], [2, 3]; [1, 7], [4, 6], [1, 3], [3, 2], [0, 3]}
%!   sweep ({shaped("double", shapes{1}), shaped("double", shapes{2}, 1)});
%! endfor
%! sweep ({shaped("uint8", [5, 1]), shaped("double", [1, 7])});

%!test
%! pair = sample_pairs ("double", "double", "ordinary");
%! sweep (pair, 1);
%! sweep (pair, 2);

## A host scalar is a kernel's argument, and some values take a shorter way.
%!function sweep_scalars (type, scalars)
%!  x = sample_values (type, "special");
%!  for scalar = scalars
%!    sweep ({x, scalar{1}}, 1);
%!    sweep ({scalar{1}, x}, 2);
%!  endfor
%!endfunction

%!test sweep_scalars ("double", {0, -0, 1, 2, 3, -1, 0.5, -2.5, 0.1, 2^-1000, Inf, NaN, true, single(2)});
%!test sweep_scalars ("single", {2, 3, -1, 0.1, 2^-140, 1e300});
%!test sweep_scalars ("uint8", {0, 2, -3, 0.5, 300, NaN, uint8(7)});
%!test sweep_scalars ("int64", {3, 0.5, 2^62, int64(-5)});
%!test sweep_scalars ("complex double", {2, 3, -1, 0.5, 2i});

## Three operands.
%!test
%! mask = shaped ("logical", [4, 5]);
%! for types = {"double", "single", "int8", "double", "int8", "logical"
%!              "double", "double", "int8", "complex single", "double", "logical"}
%!   sweep ({mask, shaped(types{1}, [4, 5]), shaped(types{2}, [4, 5], 1)});
%! endfor
%! sweep ({mask, 1, shaped("double", [4, 5])}, 1);
%! sweep ({mask, 1, shaped("double", [4, 1])});
%! sweep ({[1, 0, NaN], 1, 2});
