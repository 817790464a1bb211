## Scripts that have never heard of gpuArrays give the same answer with them.

## Assigning into a host array.
%!test same_script ('r = zeros (2); r(2) = G (5)', "device");
%!test same_script ('r = int8 ([1 2]); r(4) = G (300)', "device");
%!test same_script ('r = []; r(end+1) = G (single (2))', "device");
%!test same_script ('r = true (1, 2); r(1) = G (3)');
%!test same_script ('r = 1:3; r(2) = G (2i)', "device");
%!test same_script ('r = eye (2); r(2) = G (2)');
%!test same_script ('r = 5; r(2) = G (2)');
%!test same_script ('r = "abc"; r(2) = G (65)');
%!test same_script ('r = speye (2); r(2) = G (7)');
%!test same_script ('r = speye (2); r(:,1) = G ([7; 8])');
%!test same_script ('r(3) = G (1)', "device");
%!test same_script ('s.a = [1 2]; s.a(2) = G (5); r = s.a', "device");
%!test same_script ('c = {[1 2]}; c{1}(2) = G (5); r = c{1}', "device");
%!test same_script ('c = {1, 2}; c(2) = G (5); r = c{2}', "device");

## Subscripts, ranges, loops and conditions.
%!test same_script ('r = 1:5; r(G ([1 2])) = 0');
%!test same_script ('r = 1:5; r(G ([1 2])) = []');
%!test same_script ('r = 1:5; r(G ([1 2])) = G ([7 8])');
%!test same_script ('r = 1:3; try, r([1 2]) = G ([1 2 3]); end', "host");
%!test same_script ('r = 1:3; r([1 2]) = G ([1 2 3])');
%!test same_script ('h = magic (3); r = h(G (2), G ([true false true]))', "host");
%!test same_script ('h = 1:3; r = h(G (7))');
%!test same_script ('h = 1:3; r = h(G (0))');
%!test same_script ('c = {1, "a"}; r = c{G (2)}');
%!test same_script ('s = struct ("a", {1, 2}); r = s(G (2)).a');
%!test same_script ('r = "hello"(G ([1 2]))');
%!test same_script ('r = 1:G (4)');
%!test same_script ('r = G (1):G (2):G (7)');
%!test same_script ('r = G (single (1)):3');
%!test same_script ('r = G (int8 (1)):G (int8 (3))');
%!test same_script ('r = 0; for k = 1:G (4), r += k; end');
%!test same_script ('r = {}; for k = G (magic (3)), r{end+1} = k; end');
%!test same_script ('r = {}; for k = G (ones (2, 2, 2)), r{end+1} = k; end');
%!test same_script ('r = {}; for k = G (zeros (0, 3)), r{end+1} = k; end');
%!test same_script ('r = {}; for k = G (5), r{end+1} = k; end');
%!test same_script ('r = 0; for k = G ([]), r++; end');
%!test same_script ('r = G (0); while (r < 3), r++; end');
%!test same_script ('r = G (0); do, r += 2; until (r > 3)');
%!test same_script ('r = 0; if (G ([1 1 0])), r = 1; end');
%!test same_script ('r = 0; if (G ([])), r = 1; end');
%!test same_script ('r = 0; if (G (NaN)), r = 1; end');
%!test same_script ('r = G (1) && G (0)');
%!test same_script ('r = G ([]) || G (1)');
%!test same_script ('r = G ([1 1]) && true');
%!test same_script ('r = 0; if (G (1) | error ("x")), r = 1; end');
%!test same_script ('switch (G (2)), case 1, r = 1; case {2, 3}, r = 2; otherwise, r = 3; end');
%!test same_script ('switch (2), case G (2), r = 1; otherwise, r = 3; end');
%!test same_script ('switch (G (2)), case "ab", r = 1; otherwise, r = 3; end');

## Assigning numbers into a logical array warns as on the host.
%!test
%! warning ("error", "Octave:logical-conversion", "local");
%! for value = {"3", "[0, 1]", "int8 ([1, 2])", "G ([1, 0.5])", "G ([1, 0])", "true", "NaN", "G (NaN)"}
%!   same_script (["r = G (true (1, 2)); r(1:2) = " value{1}]);
%! endfor

## Operators.
%!test same_script ('r = [1 2]; r += G ([3 4])', "device");
%!test same_script ('r = G ([1 2]); q = r; r *= 2; r -= 1; r ./= 4; r .^= 2; r = {r, q}');
%!test same_script ('r = G ([1 0]); r |= [0 0]; r &= 1');
%!test same_script ('r = G (int8 ([1 127])); r(2) += 1; r(1)--');
%!test same_script ('r = [1 2]; r(2) += G (3)');
%!test same_script ('s.a = G (1); s.a += 1; s.a++; r = s');
%!test same_script ('r = G (1) + {1}');
%!test same_script ('r = G ([1 2]) + struct ()');
%!test same_script ('r = G ([1 2]) + [1 2 3]');
%!test same_script ('r = G ([1 2]) + "ab"');
%!test same_script ('r = G ([1 2]) * speye (2)');
%!test same_script ('r = G ([1 2]) + sparse ([1 0])');

## Indexing of the wrong kind.
%!test same_script ('r = G ([1 2]){1}');
%!test same_script ('g = G ([1 2]); r = g.a');
%!test same_script ('g = G ([1 2]); g.a = 1');
%!test same_script ('g = G ([1 2]); g{1} = 1; r = g');
%!test same_script ('r = G ([]); r.a = 1');
%!test same_script ('r = G ([]); r{2} = 1');
%!test same_script ('r = G ([1 2]); r(2) = {1}');

## Brackets, with their errors wherever the result goes.
%!test same_script ('r = [G(1), {2}]');
%!test same_script ('r = [{2}; G([1 2])]');
%!test same_script ('r = [{2}, G([])]');
%!test same_script ('r = cat (1, {2}, G (1))');
%!test same_script ('r = ["a", G(66)]');
%!test same_script ('r = ["a", G(66); "cd"]');
%!test same_script ('r = [G([1 2]); 1 2 3]');
%!test same_script ('r = [G([1 2]), [1; 2]]');
%!test same_script ('r = [G([1 2]), [1; 2]; 1 2 3]');
%!test same_script ('r = [1 2 3; G([1 2]), [1; 2]]');
%!test same_script ('r = numel ([G([1 2]); 1 2 3])');
%!test same_script ('r = {[G([1 2]); 1 2 3]}');
%!test same_script ('r = 1 + [G([1 2]); 1 2 3]');
%!test same_script ('r = 0; [G([1 2]); 1 2 3]');
%!test same_script ('r = vertcat (G ([1 2]), [1 2 3])');
%!test same_script ('r = cellfun (@vertcat, {G([1 2])}, {[1 2 3]}, "ErrorHandler", @(varargin) 7)');
%!test same_script ('r = [G(1), struct("a", 1)]');
%!test same_script ('r = [G(1), 2; 3, 4]', "device");
%!test same_script ('r = ["ab"; G([65 66])]');
%!test same_script ('r = [G([1 2]); sparse([1 0])]');
%!test same_script ('r = [G([]); zeros(1, 0); 1]');

## Containers.
%!test same_script ('r = cell2mat ({G([1 2]), G(3); G([4 5]), G(6)})', "device");
%!test same_script ('r = cell2mat ({G([1 2]), 3})', "device");
%!test same_script ('r = num2cell (G ([1 2]))');
%!test same_script ('r = mat2cell (G (magic (4)), [2 2], 4)');
%!test same_script ('r = struct ("a", G ([1 2]))');
%!test same_script ('s = struct ("a", {G(1), G(2)}); r = [s.a]');
%!test same_script ('r = cellfun (@sum, {G([1 2]), G(3)})');
%!test same_script ('r = cellfun (@sum, {[1 2], G(3)})');
%!test same_script ('r = cellfun (@sum, {G([1 2]), 3})');
%!test same_script ('r = cellfun (@(x) x > 1, {G(1), G(3)})');
%!test same_script ('r = cellfun ("isreal", {G(1), G(3i)})');
%!test same_script ('r = cellfun (@isempty, {G([]), G(3)})');
%!test same_script ('r = cellfun ("prodofsize", {G([]), G([1 3])})');
%!test same_script ('r = cellfun (@numel, {G([]), G([1 3])})');
%!test same_script ('r = structfun (@(x) 2 * x, struct ("a", G (1), "b", G (2)))');
%!test same_script ('r = arrayfun (@(x) 2 * x, G ([1 2]))', "device");
%!test same_script ('r = arrayfun (@(x) [x x], G ([1 2]), "UniformOutput", false)');
%!test same_script ('g = G ([1 2]); r = arrayfun (@(k) g(k), 1:2)');
%!test same_script ('g = G ([1 2]); f = @(x) x + g; r = f (1)');
%!test same_script ('m = containers.Map (); m("a") = G ([1 2]); r = m("a")', "device");
%!test
%! same_script (['m = containers.Map ("KeyType", "double", "ValueType", "any"); m(G (3)) = ', ...
%!               '1; r = {m(3), m(G (3)), m.isKey(G (3)), m.keys()}']);
%!test same_script ('m = containers.Map (G ([1 2]), {"a", "b"}); r = m(2)');
%!test same_script ('m = containers.Map ([1 2], G ([3 4])); r = m(2)');
%!test same_script ('m = containers.Map ({"a", "b"}, {G(1), G(2)}); r = values (m)');
%!test
%! same_script (['m = containers.Map ("KeyType", "char", "ValueType", "double"); m("a") = ', ...
%!               'G (1); r = m("a")']);
%!test same_script ('m = containers.Map ([1 2], [3 4]); r = isKey (m, G (2))');
%!test
%! same_script (['p = inputParser (); p.addRequired ("x", @isnumeric); p.parse (G (1)); r ', ...
%!               '= p.Results']);

## Comparing, text and output.
%!test same_script ('r = isequal (G ([1 2]), [1 2])', "host");
%!test same_script ('r = isequal ({G(1), 2}, {1, G(2)})', "host");
%!test same_script ('r = isequal (struct ("a", G (1)), struct ("a", 1))', "host");
%!test same_script ('r = isequal (G (1), 1, G (2))', "host");
%!test same_script ('r = isequal (G (97), "a")', "host");
%!test same_script ('r = isequaln (G (NaN), NaN)', "host");
%!test
%! same_script (['r = 1; assert (G ([1 2]), [1 2]); assert (G (true)); assert ({G(1)}, ', ...
%!               '{1}); assert (1, G (1.1), G (0.2))']);
%!test same_script ('r = 1; x = G ([1 2]); assert (x, [1 3])');
%!test same_script ('r = 1; x = G (false); assert (x)');
%!test same_script ('r = sprintf ("%d,%s|%g", G ([1 2]), G (65), G (int8 (3)))');
%!test
%! same_script (['r = {num2str(G (pi)), num2str(G (magic (3))), mat2str(G (single ([1 ', ...
%!               '2])), "class"), int2str(G (2.5)), dec2bin(G (5))}']);
%!test same_script ('r = strtrim (evalc ("fprintf (''%d\\n'', G (1:3))"))');
%!test same_script ('error ("a:b", "%d", G (3))');
%!test same_script ('r = jsonencode (struct ("a", G ([1 2]), "b", {{G(true)}}))');
%!test same_script ('r = char (G ([72 105]))');
%!test
%! same_script (['r = {strcmp(G (1), "a"), str2double(G (1)), upper(G (1)), isspace(G ', ...
%!               '(1)), blanks(G (2))}']);

## Sizes and options.
%!test same_script ('r = repmat ("ab", G (2), 1)');
%!test
%! same_script (['r = {zeros(G (2)), cell(G (2), 1), ones(2, G (3)), eye(G (2)), size(ones ', ...
%!               '(2, 3), G (2))}']);
%!test same_script ('r = sum (magic (3), G (2))', "host");
%!test same_script ('r = reshape (1:4, G ([2 2]))', "host");
%!test same_script ('r = triu (magic (3), G (1))', "host");
%!test same_script ('r = linspace (0, 1, G (3))', "host");
%!test same_script ('r = circshift (1:4, G (1))', "host");
%!test
%! same_script (['r = {intmax(G (int8 (1))), flintmax(G (single (1))), isindex(G (3)), ', ...
%!               'nzmax(G ([1 0])), matrix_type(G (magic (3))), issorted(G (1:3))}']);

## Compiled functions and callbacks.
%!test same_script ('r = sparse (G ([1 2]), G ([1 2]), G ([3 4]))');
%!test same_script ('r = full (G ([1 2]))');
%!test same_script ('r = quad (@(x) G (2) * x, 0, G (1))');
%!test same_script ('r = quadcc (@(x) G (2) * x, 0, 1)');
%!test same_script ('r = lsode (@(x, t) -G (1) * x, G ([1; 2]), [0 1])');
%!test same_script ('r = bsxfun (@(a, b) a + b, G ([1 2]), [1; 2])');
%!test same_script ('r = nthargout (2, @max, G ([1 5 2]))');
%!test same_script ('[~, r] = sort (G ([3 1 2]))');
%!test same_script ('[a, b] = size (G (ones (2, 3, 4))); r = [a, b]');
%!test same_script ('[a, b] = deal (G (1), 2); r = {a, b}');
%!test same_script ('r = numel (G (magic (3)), 1, ":")');
%!test same_script ('r = subsref (G (magic (3)), substruct ("()", {":", G(2)}))');
%!test same_script ('r = convhulln (G ([0 0; 1 0; 0 1; 1 1; 0.5 0.4]))');

## Display.
%!test same_script ('r = evalc ("x = G (5)")');
%!test same_script ('r = evalc ("x = G ([1.5 2; 3 4])")');
%!test same_script ('r = evalc ("x = G (zeros (0, 3))")');
%!test same_script ('r = evalc ("x = G (zeros (0, 3, 2))")');
%!test same_script ('r = evalc ("x = G (ones (2, 2, 2))")');
%!test same_script ('r = evalc ("x = G (int8 (ones (2, 2, 2)))")');
%!test same_script ('r = evalc ("x = G ([true false])")');
%!test same_script ('r = evalc ("x = G (single (2i))")');
%!test same_script ('r = evalc ("x = {G(1), G([1 2]), G([])}")');
%!test same_script ('r = evalc ("x.a = G (1); x.b = G ([1 2]); x")');
%!test same_script ('r = evalc ("x.a.b.c.d = G ([1 2]); x")');
%!test
%! same_script (['r = evalc ("disp (G (1)); disp (G ([1 2])); display (G (3)); G (2); G ', ...
%!               '(4), fdisp (stdout, G ([1 2]))")']);
%!test same_script ('r = disp (G ([1 2]))');
%!test same_script ('r = ifelse (G (true), "a", "b")');
%!test same_script ('r = typecast (G (single (1)), "char")');
%!test same_script ('r = substr ("hello", G (2), G (2))');
%!test same_script ('r = plus (G (1), 2, 3)');
%!test same_script ('r = cellindexmat ({G(magic (3))}, G (1), ":")');
%!test same_script ('r = cellslices (G (1:4), [1 3], [2 4])');
%!test same_script ('r = getfield (struct ("a", G (1:3)), "a", {G(2)})');
%!test
%! same_script (['r = isrow (G (1:2)) && isvector (G (1:2)) && isnumeric (G (1)) && ! ', ...
%!               'isnumeric (G (true))']);
%!test same_script ('r = sizeof (G (single ([1 2i])))');
%!test same_script ('c = [G(1), {2}]; r = c{1}', "device");
%!test same_script ('c = mat2cell (G (1:4), 1, [2 2]); r = c{2}', "device");

## Plotting, where there is a toolkit.
%!function yes = can_plot ()
%!  warning ("off", "Octave:gnuplot-graphics", "local");
%!  eval ('f = figure ("visible", "off"); axes (); close (f); yes = true;', "yes = false;");
%!endfunction
%!testif ; can_plot ()
%! window = figure ("visible", "off");
%! closing = onCleanup (@() close (window));
%! same_script ('r = get (plot (G (1:3), G (single ([2 4 3]))), "ydata")', "host");
%! same_script ('h = imagesc (G (eye (2))); set (h, {"cdata"}, {G([1 2])}); r = get (h, "cdata")');
