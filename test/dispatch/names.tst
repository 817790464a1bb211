## A name means the same function with gpuArrays as with host arrays.

## Asserts that CODE prints the same beside FILES whether `G` is gpuArray or does nothing, and whether
## the files come onto the path before the package or after it.
%!function same_with_files (code, files)
%!  show = "show = @(varargin) printf ('%s;', cellfun (@(x) [class(x) num2str(x(:)')], varargin, 'UniformOutput', false){:});";
%!  files(:, 1) = strcat ("own/", files(:, 1));
%!  want = output_of (["warning off; addpath own; G = @(x) x;" show code], files);
%!  assert (! isempty (want));
%!  for order = {"addpath own; addpath (package);", "addpath (package); gpuArray (1); addpath own;"}
%!    assert (output_of (["warning off;" order{1} "G = @gpuArray;" show code], files), want);
%!  endfor
%!endfunction

%!function row = file (path, value)
%!  [~, name] = fileparts (path);
%!  row = {path, sprintf("function y = %s (varargin)\n y = %s;\nend\n", name, value)};
%!endfunction

## A user's function of the name of a native, of one of the package's methods, or of a plot.
%!test
%! same_with_files (["g = G ([1 2; 3 100]); f = @mean;" ...
%!                   "show (mean (g), f (g), feval ('mean', g), sum (g), expm (g), area (g), isequal (g, g));" ...
%!                   "rmpath own; show (mean (g), sum (g), f (g), f (1));" ...
%!                   "function y = median (x), y = 6; end; show (median (g)); clear median; show (median (g));"],
%!                  [file("mean.m", "1"); file("sum.m", "2"); file("expm.m", "3")
%!                   file("area.m", "varargin{1} + 4"); file("isequal.m", "5")]);

## Natives call Octave's own built-ins, as the host's functions do.
%!test
%! same_with_files ("g = G ([1 2; 3 4]); show (round (norm (g)), [g(1), int8(2); 3, 4], G (1):3);",
%!                  [file("svd.m", "1"); file("horzcat.m", "2"); file("vertcat.m", "3"); file("colon.m", "4")]);

## Methods of the elements' class, in direct and in compiled calls.
%!test
%! same_with_files (["s = G (single ([1 2])); d = G ([1 2]); i = G (int8 (1));" ...
%!                   "for f = {@twice, @sin, @mean, @(x) twice (x) + sin (x)}, f = f{1};" ...
%!                   "show (round (f (s)), round (f (d)), round (arrayfun (f, s)), round (arrayfun (f, d))); end;" ...
%!                   "show (only (d, i), only (int8 (1), d), twice (d, single (1)), twice (s, int8 (1)), plus (s, 1), s + 1);"],
%!                  [file("twice.m", "2 * varargin{1}"); file("@single/twice.m", "11"); file("@single/sin.m", "12")
%!                   file("@single/mean.m", "13"); file("@int8/only.m", "14"); file("@single/plus.m", "15")]);

## The methods that the package plants for brackets and constructors hide none of the user's.
%!test
%! same_with_files (["show (horzcat (1, 2), vertcat (1, 2), randi (3), cast (1, 'int8'), horzcat (G (1), 2));" ...
%!                   "show ([G(1), 2; 3, 4], horzcat (int8 (1), 2)); clear functions; show (horzcat (1, 2));" ...
%!                   "rmpath own; show (horzcat (1, 2));"],
%!                  [file("@double/horzcat.m", "21"); file("@double/vertcat.m", "22")
%!                   file("@double/randi.m", "23"); file("@double/cast.m", "24")]);

## A handle is resolved, not taken by its name.
%!test
%! counter = {"counted.m", ["function y = counted (k, v)\n y = accumarray (k, v, [], @length);\nend\n" ...
%!                          "function y = length (x)\n y = 7;\nend\n"]};
%! same_with_files ("k = G ([1; 1; 2]); show (counted (k, k), accumarray (k, k, [], @mean));",
%!                  [counter; file("mean.m", "8")]);

%!assert (output_of (["warning off; addpath (package); x = gpuArray (ones (1, 1, 2));" ...
%!                    "printf ('%d', pagefun (@inv, x), pagefun (@plus, x, x));"], file ("inv.m", "5")), "5522")

## An object's method is found behind a gpuArray.
%!test
%! old = [file("@old/old.m", "class (struct (), 'old')"); file("@old/act.m", "31"); file("@old/max.m", "32")
%!        file("@old/mean.m", "33"); file("@old/plus.m", "34"); file("@old/colon.m", "35"); file("act.m", "36")];
%! new = {"new.m", ["classdef new\n methods\n function y = act (varargin)\n y = 37;\n end\n" ...
%!                  " function y = vertcat (a, b)\n y = b;\n end\n end\nend\n"]};
%! same_with_files (["g = G (2); show (act (g, old), max (g, old), mean (g, old), g + old, g:old, act (g, 1));" ...
%!                   "show (act (g, new), act (1, g, new), [new; g]);"], [old; new]);

%!testif ; ! isempty (pkg ("list", "control"))
%! pkg load control;
%! unload = onCleanup (@() pkg ("unload", "control"));
%! same_script ("r = dcgain (feedback (G (2), tf (1, [1, 1])))");

## Methods in a user's @gpuArray win, also beside an object that lacks them.
%!assert (output_of (["addpath (package); addpath own; g = gpuArray (1);" ...
%!                    "printf ('%d', mean (g), sum (g), mine (g), mine (g, containers.Map ()), mean (5));"],
%!                   [file("own/@gpuArray/mean.m", "1"); file("own/@gpuArray/sum.m", "2")
%!                    file("own/@gpuArray/mine.m", "3")]), "12335")

## Given a gpuArray, the package's own interface wins over a toolbox's stand-ins.
%!assert (output_of (["addpath (package); g = gpuArray (single (1)); f = @gather;" ...
%!                    "printf ('%d', isa (gather (g), 'gpuArray'), isa (f (g), 'gpuArray'), isgpuarray (g)," ...
%!                    "        strcmp (underlyingType (g), 'single'), isgpuarray (1));"],
%!                   [file("gather.m", "varargin{1}"); file("isgpuarray.m", "7"); file("underlyingType.m", "''")]),
%!        "00117")

## A folder of methods that appears between two prompts.
%!assert (regexp (output_of (["PS1 (''); addpath (package); g = gpuArray (1); sin (g);\n" ...
%!                            "rename ('later', '@double');\nrehash\nprintf ('<%d>', sin (g));"],
%!                           file ("later/sin.m", "9"), true), "<9>", "match", "once"), "<9>")

## In MATLAB's mode natives win, as methods do.
%!assert (output_of (["warning off; addpath (package); g = gpuArray ([1, 3]);" ...
%!                    "for mode = {'matlab', 'octave'}, gpuCompatibility (mode{1});" ...
%!                    "printf ('%d', mean (g), sum (g), prod (g), mean (1)); end"],
%!                   [file("mean.m", "7"); file("sum.m", "8"); file("@double/prod.m", "9")]), "24377897")
