## Every binary row of the table of operations, between floats and logicals.

%!test sweep_pairs ("double", {"double", "single", "logical"});
%!test sweep_pairs ("single", {"double", "single", "logical"});
%!test sweep_pairs ("logical", {"double", "single", "logical"});
%!test sweep_pairs ("complex double", {"complex double", "double"});
%!test sweep_pairs ("complex single", {"complex single", "single"});
%!test sweep_pairs ("double", {"complex double", "complex single"});
%!test sweep_pairs ("complex double", {"complex single", "single", "logical"});

## Powers that stay real.
%!test
%! for type = {"double", "single"}
%!   pair = sample_pairs (type{1}, type{1}, "special");
%!   sweep ({abs(pair{1}), pair{2}});
%! endfor
