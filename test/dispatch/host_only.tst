## Code that uses no gpuArray is not changed by the package. bench/host_only.m measures its cost.

## Asserts that CODE prints the same without the package, with it, and once the device is open.
%!function unchanged (code, files = {})
%!  code = ["warning off;" code];
%!  want = output_of (code, files);
%!  assert (! isempty (want));
%!  assert (output_of (["addpath (package);" code], files), want);
%!  assert (output_of (["warning off; addpath (package); held = gpuArray (1);" code], files), want);
%!endfunction

%!function code = each_of (calls)
%!  code = sprintf ("try, x = %s, catch e, disp (e.message); end\n", calls{:});
%!endfunction

## One or more calls through each kind of hook.
%!test
%! unchanged (["rand ('state', 1);" ...
%!             each_of({"horzcat ('a', 66)", "vertcat ([1, 2], 3)", "horzcat ({1}, 2, [])", ...
%!                      "vertcat (struct ('a', 1), struct ('b', 1))", "horzcat (@sin, 1)", ...
%!                      "cellfun (@horzcat, {1}, {2}, 'UniformOutput', false)", "feval ('vertcat', 1, 2)", ...
%!                      "(@horzcat) (1, 2)", "eval ('horzcat (1, 2)')", "colon (1, 3)", "cat (3, 1, 2)", ...
%!                      "cast ('LIKE', 'double')", "cast ('gpuArray', 'uint8')", "randi (5, 1, 3)", "randi ()", ...
%!                      "logspace (0, 1, 2)", "zeros (1, 'like', single (1))", "zeros (1, 'like')", ...
%!                      "cellfun ('isclass', {1, 'a'}, 'char')", "cellfun ('isclass', 1, 'char')", ...
%!                      "jsonencode (struct ('a', {{1, 'b'}}))", "char ({'a', {1}})", "sprintf ('%d', {1})", ...
%!                      "class (1)", "isa (1, 'float')", "cd ('no such folder')", "toc (uint8 (1))", ...
%!                      "set (0, 'nothing', 1)", "set (0, {'tag'})", "nargin ('randi')", "methods ('double')"})]);

## Compiled code that calls horzcat is not taken for brackets.
%!testif ; system ("command -v mkoctfile >/dev/null") == 0
%! source = ['#include "mex.h"\nvoid mexFunction(int n, mxArray **out, int m, const mxArray **in)' ...
%!           '{ mexCallMATLAB(1, out, m, (mxArray **)in, "horzcat"); }\n'];
%! assert (output_of ("mex joined.c; addpath (package); disp (joined (1, 2))", {"joined.c", source}),
%!         disp ([1, 2]));

## Stored data is not searched. Here that would take 2^200 steps.
%!test
%! unchanged (["c = {1}; for k = 1:200, c = {c, c}; end; setappdata (0, 'c', c); set (0, 'userdata', c);" ...
%!             "setappdata (0, 'n', 5); disp (getappdata (0, 'n'));" each_of({"sprintf ('%d', c)"})]);

%!test
%! unchanged (["s = 1; for k = 1:50000, s = struct ('a', s); end;" ...
%!             "setappdata (0, 's', s); set (0, 'userdata', s); disp (isstruct (getappdata (0, 's')));"]);

## Where data must be searched, any depth will do.
%!assert (output_of (["warning off; addpath (package); s = gpuArray (7);" ...
%!                    "for k = 1:50000, s = struct ('a', s); end; t = gather (s);" ...
%!                    "for k = 1:50000, t = t.a; end; printf ('%d', t, isgpuarray (t));"]), "70")

## Stored gpuArrays stay what they are, and properties still take them.
%!test
%! setappdata (0, "kept", {gpuArray(1)});
%! assert (isgpuarray (getappdata (0, "kept"){1}));
%! rmappdata (0, "kept");
%! set (0, struct ("userdata", gpuArray (2)));
%! assert (get (0, "userdata"), 2);
%! set (0, {"userdata"}, {gpuArray([])});
%! assert (get (0, "userdata"), []);
