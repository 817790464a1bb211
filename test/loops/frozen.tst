## Statements of every kind, in passes that are frozen: the host's part of them, and the device's.
## Setting: GPUARRAY_FREEZE_AFTER=1

## Each row of CASES has what comes before a loop, the host's part of its body, which makes `n`, and
## what is done after pass 140 of 200. All share one kernel.
%!function outcomes = frozen_alike (cases, varargin)
%!  for k = 1:rows (cases)
%!    body = sprintf ("%s\ny = x * n + w; z = max (z - y, y); x = -x;\nif (k == 140)\n%s\nend",
%!                    cases{k, 2:3});
%!    programs{k} = ["x = G (magic (4)); w = G (hankel (1:4)); z = G (toeplitz (1:4)); n = 2; " ...
%!                   cases{k, 1} "\n" counting_loop(k, 200, body)];
%!  endfor
%!  before = gpuStats ().frozen_passes;
%!  outcomes = replayed_alike (programs, varargin{:});
%!  assert (gpuStats ().frozen_passes - before >= 100 * rows (cases));
%!endfunction

%!function all_end_well (varargin)
%!  assert (strjoin ({frozen_alike(varargin{:}).message}, ""), "");
%!endfunction

## Calls.
%!test
%! files = {"counted.m", "function n = counted (varargin)\n n = rows (varargin) + 2 * columns (varargin);\nend"
%!          "pair.m", "function [a, b] = pair (x, n = 3)\n a = x + nargin; b = nargout + n;\nend"
%!          "later.m", "function s = later (s)\n s.n = s.n + 1; s.c{2} = s.n;\nend"
%!          "twice.m", "function y = twice (x)\n y = x + x;\nend"
%!          "other/twice.m", "function y = twice (x)\n y = 3 * x;\nend"
%!          "own/fix.m", "function y = fix (x)\n y = builtin ('fix', x) + (x == 1234.5);\nend"
%!          "typed/@double/twice.m", "function y = twice (x)\n y = 5 * x;\nend"};
%! with = @(folder) sprintf ("folder = [fileparts(mfilename ('fullpath')), '/%s']; addpath (folder);", folder);
%! back = "if (k == 200) rmpath (folder); end; n = twice (k);";
%! all_end_well ({"", "n = counted () + counted (k, x);", ""
%!                "", "[a, b] = pair (k); n = a * b + pair (1, 1);", ""
%!                "s.n = 0; s.c = {1, 2};", "s = later (s); n = s.c{2};", "s.c = {1; 2; 3};"
%!                "", back, with("other")
%!                "", back, with("typed")
%!                "f = @fix;", "if (k == 170) rmpath (folder); end; n = f (1234.5);", with("own")
%!                "s.('a.b') = 1; s.a.b = 2;", "n = s.('a.b') + 2 * s.a.b;", ""
%!                "", "v = -0 * abs (x); w = 1 ./ max (0 * k, v) == 1 ./ max (0, v);", ""
%!                "", "q = [1, 2] / ((k != 150) * [1, 0; 0, 1]); if (k == 150) n = 3; end", ""
%!                "", "[a, b] = deal (x, k); [s.a, s.b] = deal (b, a); n = s.a;", ""
%!                "c = 0;", "c++; n = ans; --c; n += ans; c++;", ""
%!                "", "n = cosd (90 * k) + 2 * sind (90 * k);", ""
%!                "", "n = bsxfun (@minus, max (x), w) + bsxfun (@max, k, 3);", ""
%!                "", "n = real (i) + 1;", "i = 2;"}, files);

## Questions about a variable.
%!test
%! all_end_well ({"c = {1, 2};", "n = numel (c); c{2} = x;", "c = {1, 2, 3};"
%!                "s.a = 1;", "s.b = x; n = numfields (s);", "s.c = 1;"
%!                "s = struct ('a', {1, 2});", "s(2).b = x; n = s(1).a;", "s = struct ('a', {3; 4; 5});"
%!                "s = struct ('a', {1, 2});", "s(2).b = k; n = numel (s(1).b);", "s(1).b = 1:3;"
%!                "v = w;", "[r, c] = size (v); n = r + c;", "v = w(:, 1);"
%!                "v = w;", "n = numel (v);", "v = sparse (w(:, 1));"
%!                "v = w;", "n = isreal (v) + 2 * isa (v, 'single');", "v = single (w) * 1i;"
%!                "v = 1;", "n = isreal (v) + 2 * isa (v, 'single');", "v = single (1i);"
%!                "p = 'ab';", "switch (p) case {'ab', 3}, n = 1; case 97, n = 2; otherwise, n = 3; end", "p = 'a';"
%!                "m = 2;", "n = 1; for j = 1:m n += j; end", "m = 0;"
%!                "m = 1;", "n = 1; if (m || false) n = 2; end", "m = [];"});

## Assignments to parts that move, and deletions.
%!test
%! all_end_well ({"h = [];", "h(end + 1) = k;", "h = [];"
%!                "h = true (1, 200);", "h(k) = k;", ""
%!                "h = 1:500;", "h(k) = [];", ""
%!                "h = 1:3;", "g = h; g(2) = []; n = g(2);", "h = 4:6;"
%!                "c = cell (1, 3);", "c{mod (k, 3) + 1} = z;", ""
%!                "s.m = containers.Map (1, 1);", "s.m(k) = k; n = double (k == 200 && s.m.Count == k);", ""
%!                "U = G (ones (4, 4, 201));", "w = U(:, :, k); U(:, :, k + 1) = z;", "kept = U;"
%!                "global shared_a; shared_a = 1;", "shared_a += k; n = shared_a;", ...
%!                "clear -global shared_a; global shared_a; shared_a = 3;"});

## The host's part fails, and nothing after it is done.
%!test
%! outcomes = frozen_alike ({"h = g = zeros (1, 200);", "h(k) = k; g(min (k, 141 - k)) = k;", ""
%!                           "h = 1:200; v = 1;", "h(k) = v;", "v = [];"
%!                           "", "n = factorial (min (140 - k, 3));", ""
%!                           "h = [1; 2]; v = [1; 1];", "h += v;", "v = [1, 1];"
%!                           "m = 1;", "if (m) n = 3; end", "m = {};"
%!                           "U = G (ones (4, 143));", "w = U(:, k:k + 3);", ""});
%! assert (arrayfun (@(outcome) outcome.variables.k, outcomes), repmat (141, 1, 6));
%! assert (! any (cellfun ("isempty", {outcomes.message})));
