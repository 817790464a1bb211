## What makes random gpuArrays repeat: the host's generators, until gpurng is called.

%!function x = draws ()
%!  x = gather ({rand(1, 5, "gpuArray"), randn(1, 5, "gpuArray"), randi(1e9, 1, 5, "gpuArray"), ...
%!               randperm(99, "gpuArray"), arrayfun(@(a) rand () + randn (), gpuArray (1:5))});
%!endfunction

%!function yes = all_differ (x, y)
%!  yes = ! any (cellfun (@isequal, x, y));
%!endfunction

%!test
%! code = 'warning ("off", "gpuarray:cpu-device"); printf ("%.17g ", rand (1, 2, "gpuArray"));';
%! assert (! strcmp (output_of_child (code), output_of_child (code)));
%! like_matlab = output_of_child (['gpuCompatibility ("matlab"); rand ("state", 3);' code]);
%! gpurng (0);
%! assert (like_matlab, evalc (code));

%!test
%! gpurng ("host");
%! for generator = {"v5uniform", "twister"}
%!   seed = @(k) cellfun (@(f) f (merge (strcmp (generator, "twister"), "state", "seed"), k), {@rand, @randn});
%!   seed (3);
%!   first = draws ();
%!   assert (all_differ (draws (), first));
%!   seed (4);
%!   assert (all_differ (draws (), first));
%!   seed (3);
%!   assert (draws (), first);
%! endfor
%! saved = rng ();
%! later = {draws(), rand(1, 2)};
%! rng (saved);
%! assert ({draws(), rand(1, 2)}, later);

## Each distribution follows its own generator, and leaves the others alone.
%!test
%! gpurng ("host");
%! all = {@rand, @randn, @rande, @randg, @randp};
%! states = @() cellfun (@(f) f ("state"), all, "UniformOutput", false);
%! for k = 1:5
%!   draw = @() gather (all{k} ({50}{k > 3}, 1, 9, "gpuArray"));
%!   all{k} ("state", 1);
%!   before = states ();
%!   first = draw ();
%!   assert (cellfun (@isequal, states (), before), (1:5) != k);
%!   assert (! isequal (draw (), first));
%!   all{k} ("state", 1);
%!   assert (draw (), first);
%! endfor
%! before = states ();
%! arrayfun (@(a) a + 1, gpuArray (1:3));
%! assert (states (), before);

## Asking for the state takes a seed from the host's generator, which does not notice.
%!test
%! for kind = {"seed", "state"}
%!   rand (kind{1}, 5);
%!   host = rand (1, 3);
%!   for k = 1:2
%!     gpurng ("host");
%!     rand (kind{1}, 5);
%!     saved(k) = gpurng ();
%!     first = draws ();
%!     gpurng (saved(k));
%!     assert (draws (), first);
%!     assert (rand (1, 3), host);
%!   endfor
%!   assert (saved(1), saved(2));
%! endfor

%!test
%! gpurng (intmax ("uint64") - 7, "Stream", 2^40 + 1);
%! draws ();
%! saved = gpurng ();
%! next = draws ();
%! gpurng (jsondecode (jsonencode (saved)));
%! assert (draws (), next);
%! file = tempname ();
%! for format = {"-text", "-binary", "-float-binary", "-v7"}
%!   save (format{1}, file, "saved");
%!   gpurng (gpuArray (load (file).saved));
%!   assert (gpurng (), saved);
%! endfor
%! unlink (file);

%!test
%! x = [];
%! for setting = {{1}, {1, "Stream", 1}, {1, "philox", "stream", 2}, {2}, {2, "Stream", 1}, {0, "Stream", 1}}
%!   gpurng (setting{1}{:});
%!   x(:, end+1) = gather (rand (1e4, 1, "gpuArray"));
%! endfor
%! assert (numel (unique (x)), numel (x));
%! assert (corr (x), eye (6), 0.04);
%! gpurng (1, "Stream", 0);
%! assert (gather (rand (1e4, 1, "gpuArray")), x(:, 1));

## Library functions and the host fallback call the plain generators for a gpuArray's numbers.
%!function x = library_draws ()
%!  G = @gpuArray;
%!  x = {normrnd(G (0), 1, 2, 3), unifrnd(0, G ([1, 2])), exprnd(G (2), 1, 4), gamrnd(2, G (3), 1, 4), ...
%!       poissrnd(G (500), 1, 4), trnd(G ([3, 4])), mvnrnd(G ([0, 0]), eye (2), 2), ...
%!       random("normal", G (0), 1, [1, 3]), arrayfun(@(a) sum (rand (1, 3)), G (1:3)), ...
%!       bsxfun(@(a, b) a + b + randn (), G ([1; 2]), 1:3), rand(2, "like", G (sparse (1)))};
%!  assert (all (cellfun (@isgpuarray, x)));
%!  x = gather (x);
%!endfunction

%!testif ; ! isempty (pkg ("list", "statistics"))
%! warning ("off", "Octave:shadowed-function", "local");
%! pkg load statistics
%! unwind_protect
%!   rng (1);
%!   host = {normrnd(0, 1, 1, 3), rand(1, 3), randi(9, 1, 3)};
%!   rng (1);
%!   gpurng (2);
%!   first = library_draws ();
%!   assert ({normrnd(0, 1, 1, 3), rand(1, 3), randi(9, 1, 3)}, host);
%!   assert (all_differ (library_draws (), first));
%!   gpurng (2);
%!   assert (library_draws (), first);
%! unwind_protect_cleanup
%!   pkg unload statistics
%! end_unwind_protect

## normest seeds the host's generator itself.
%!test
%! gpurng (3);
%! a = cos (magic (7));
%! assert (gather (normest (gpuArray (a), 0.1)), normest (a, 0.1), 1e-12);

%!error <the stream must be a whole number> gpurng (1, "Stream", -1)
%!error <SEED must be a whole number> gpurng (2^64)
%!error <takes a seed, a generator> gpurng (1, "philox", 2)
%!error <state must be one that gpurng returned> gpurng (struct ("State", 0.5:6))
