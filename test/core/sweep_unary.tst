## Every row of the table of operations that has one operand, over every element type.

%!function sweep_kinds (types, kinds)
%!  for type = types
%!    for kind = kinds
%!      sweep ({sample_values(type{1}, kind{1}, 2000)});
%!    endfor
%!  endfor
%!endfunction

%!test sweep_kinds ({"double"}, {"special", "ordinary", "whole"});
%!test sweep_kinds ({"single"}, {"special", "ordinary", "whole"});
%!test sweep_kinds ({"complex double"}, {"special", "ordinary"});
%!test sweep_kinds ({"complex single"}, {"special", "ordinary"});
%!test sweep_kinds ({"logical", "uint8", "uint16", "uint32", "uint64"}, {"special"});
%!test sweep_kinds ({"int8", "int16", "int32", "int64"}, {"special"});

## Inside every real domain but that of acosh, and inside that.
%!test
%! for type = {"double", "single"}
%!   x = abs (sample_values (type{1}, "ordinary", 2000));
%!   sweep ({x / 10});
%!   sweep ({x + 1});
%! endfor

## Complex, with no imaginary part.
%!test sweep ({complex(sample_values ("double", "ordinary", 50), 0)});

## Near both ends of the range, where a plain formula overflows or cancels.
%!test
%! for type = {"double", "single"}
%!   z = sample_values (["complex " type{1}], "ordinary", 200);
%!   z ./= abs (z);
%!   sweep ({[z * realmin(type{1}) * 16; z * 1e-9; 1 + z * 1e-5; i + z * 1e-5; z]});
%!   for f = {@sqrt, @log, @log2, @log10, @log1p, @asin, @acos, @atan, @asinh, @acosh, @atanh, @tanh}
%!     agree (f{1}, {[z * 1e12; z * realmax(type{1})]}, "ulps", 8);
%!   endfor
%!   edge = log (realmax (type{1})) + [0.2 + 0.8i, 0.9 - 2.4i, 300 + 1i];
%!   for f = {@exp, @sinh, @cosh}
%!     agree (f{1}, {[edge, -edge]}, "ulps", 8);
%!   endfor
%! endfor
