## doc/functions.md is true.

%!test
%! page = fullfile (getenv ("GPUARRAY_TEST_DIR"), "..", "doc", "functions.md");
%! assert (strcmp (fileread (page), function_list ()), "run build-aux/list-functions");

%!test
%! for [args, name] = composed_calls ()
%!   agree (str2func (name), args, "ulps", 64, "scale", 1, "device", 1);
%! endfor
