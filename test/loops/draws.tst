## Random numbers in frozen passes are new in each, and are those that the interpreter draws.
## Setting: GPUARRAY_FREEZE_AFTER=1

%!function x = stepped (x, k)
%!  x = x / 2 + rand (4, "gpuArray") + randn (4, "like", x) + randi (9, 4, "like", x);
%!  x(:, 1) += randperm (4, "gpuArray")' + rande (4, 1, "like", x);
%!  x = x + rand () + randn (4) + randi (4) + randperm (4) + randg (2) + randp (3);
%!  if (k == 120)
%!    x = x + rand (4, "single", "gpuArray");
%!  endif
%!endfunction

%!function sums = counted_passes ()
%!  [x, sums] = deal (zeros (4, "gpuArray"), []);
%!  for k = 1:200
%!    x = stepped (x, k);
%!    if (mod (k, 50) == 0)
%!      sums(end+1) = gather (sum (x(:)));
%!    endif
%!  endfor
%!endfunction

## It runs ahead, and so has to give numbers back.
%!function sums = tested_passes ()
%!  [x, t, k] = deal (zeros (4, "gpuArray"), gpuArray (0), 0);
%!  while (t < 200)
%!    k += 1;
%!    x = stepped (x, k);
%!    t += max (x(:) > -Inf);
%!  endwhile
%!  sums = gather (sum (x));
%!endfunction

%!function [sums, after, frozen] = outcome (seed, loop, is_on)
%!  gpuReplay (merge (is_on, "on", "off"));
%!  evalc (seed);
%!  before = gpuStats ().frozen_passes;
%!  sums = [loop(), loop(), loop()];
%!  frozen = gpuStats ().frozen_passes - before;
%!  after = [rand(), randn(), rande(), randg(2), gather(rand (1, "gpuArray"))];
%!endfunction

%!test
%! each = "for f = {@rand, @randn, @rande, @randg, @randp} f{1} ('%s', 7); end;";
%! state = gpuReplay ();
%! unwind_protect
%!   for seed = {sprintf(each, "state"), sprintf(each, "seed"), [sprintf(each, "state") "gpurng (1);"]}
%!     for loop = {@counted_passes, @tested_passes}
%!       [sums, after, frozen] = outcome (seed{1}, loop{1}, true);
%!       assert ({sums, after}, nthargout (1:2, @outcome, seed{1}, loop{1}, false));
%!       assert (numel (unique (sums)), 12);
%!       assert (frozen > 400);
%!     endfor
%!   endfor
%! unwind_protect_cleanup
%!   gpuReplay (state);
%!   gpurng ("host");
%! end_unwind_protect
