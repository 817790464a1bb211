## Every binary row of the table of operations, with an integer operand.

%!test
%! for type = element_types ()(2:9)
%!   sweep_pairs (type, type);
%! endfor

%!test sweep_pairs (element_types ()(2:9), "double");
%!test sweep_pairs ("double", element_types ()(2:9));
%!test sweep_pairs ({"uint8", "int32", "int64"}, {"single", "logical"});
%!test sweep_pairs ({"single", "logical"}, {"int16", "uint32", "uint64"});
%!test sweep_pairs ({"int8", "uint64"}, {"uint8", "int32", "int64"});
%!test sweep_pairs ("int64", "uint64");
%!test sweep_pairs ("int16", "complex double");
%!test sweep_pairs ("complex single", "uint64");

## The host traps on these.
%!test
%! for type = {"int32", "int64"}
%!   least = intmin (type{1}) + zeros (1, 2);
%!   assert (gather (mod (gpuArray (least), -1)), zeros (1, 2, type{1}));
%!   assert (gather (rem (gpuArray (least), -1)), zeros (1, 2, type{1}));
%!   agree (@rdivide, {least, -ones(1, 2, type{1})});
%! endfor

## And it gets these wrong.
%!test
%! ends = gpuArray ([intmin("int64"), intmax("int64")]);
%! assert (gather (ends == [-2^63, 2^63]), [true, false]);
%! assert (gather (ends < [-2^63, 2^63]), [false, true]);
%! assert (gather (gpuArray (intmax ("uint64") - [0, 1]) < 2^64), [true, true]);
%! assert (gather (ends * -0.25), int64 ([2^61, -2^61]));
