## Loops that run ahead of their tests on device data, and take passes back when one goes the other
## way.
## Setting: GPUARRAY_FREEZE_AFTER=1

## Each row of CASES has what comes before a loop, and a body. The loop is written in three ways, and
## its own test ends it after 150 passes.
%!function outcomes = ended_by_a_test (cases)
%!  step = "x = x + 1; t = max (x(:)) - 12; j = j + 1;";
%!  programs = {};
%!  for k = 1:rows (cases)
%!    before = ["x = G (reshape (1:12, 3, 4)); t = G (0); j = 0; " cases{k, 1} "\n"];
%!    body = [step "\n" cases{k, 2} "\n"];
%!    programs{end+1} = [before "while (t < 150 && j < 400)\n" body "endwhile"];
%!    programs{end+1} = [before "do\n" body "until (t >= 150)"];
%!    programs{end+1} = ["for run = 1:3 unwind_protect " before "for k = 1:20000\n" body ...
%!                       "if (t >= 150) break; end\nendfor\nunwind_protect_cleanup, end; end"];
%!  endfor
%!  outcomes = replayed_alike (programs);
%!endfunction

## Nothing is left of the passes after the last.
%!test
%! outcomes = ended_by_a_test ({"", "kept = x; last = j;"
%!                              "h = G (zeros (1, 400));", "h(j) = t;"
%!                              "h = [];", "h(end+1) = t;"
%!                              "h = [];", "h(j) = j ^ 2;"
%!                              "s.n = 0; c = {};", "s.n += t; c{j} = x;"
%!                              "", "if (j > 150) late = 1; end"
%!                              "", "if (j == 151) error ('own:id', 'too far'); end"
%!                              "", "if (mod (j, 40) == 0) printf ('%d ', j); end"
%!                              "", "if (t == 140) continue; end; u = t;"});
%! assert (strjoin ({outcomes.message}, ""), "");
%! assert (arrayfun (@(outcome) outcome.variables.j, outcomes), repmat (150, 1, 27));

## A test within the pass goes the other way once, for good, or all the time.
%!test
%! outcomes = ended_by_a_test ({"n = G (0);", "if (t == 120) n = n + 1; end"
%!                              "n = G (0);", "if (t < 120) n = n + t; else n = n - 1; end"
%!                              "n = G (0);", "if (mod (t * t, 7) < 2) n = n + t; else n = n - 1; end"
                              "", "r = sqrt ((120 - x(1)) * t .^ 0) * 0; y = r + 1;"
%!                              "v = G (1:200);", "y = v(t + 1);"
%!                              "v = G (1:200);", "if (t < 120) y = v(min (t, 200)); end"});
%! assert (strjoin ({outcomes.message}, ""), "");

## An error comes from its own pass, and no later pass uses a subscript that was found wrong.
%!test
%! outcomes = ended_by_a_test ({"", "if (t == 120) error ('own:id', 'high'); end"
%!                              "v = G (1:200);", "y = v(t + 1e9 * (t >= 120));"
%!                              "", "y = accumarray (x(:) + 1e9 * (t >= 120), 1, [200, 1]);"
%!                              "v = G (1:200);", "v(t + (t == 120) / 2) = 0;"
%!                              "", "if (t * 0 / (t - 120)) never = 1; end"});
%! assert (arrayfun (@(outcome) outcome.variables.j, outcomes), repmat (120, 1, 15));

## A history is read back in the pass that writes it.
%!test
%! change = "if (j == 100) h = %s; end; ";
%! read = "h(j) = t / 3; d = h(j); if (j > 1 && h(j) < h(j - 1)) d = 0; end";
%! outcomes = ended_by_a_test ({"h = zeros (1, 400);", read
%!                              "h = [];", read
%!                              "h = [];", [sprintf(change, "single (h)") read]
%!                              "h = [];", [sprintf(change, "int16 (h)") read]
%!                              "h = [];", [sprintf(change, "h * 1i") read]
%!                              "h = zeros (2, 400);", "h(2, j) = t; d = h(2, j) + h(2, max (j - 1, 1));"
%!                              "h = zeros (2, 400);", "h(2, j) = t; d = h(2 * j);"
%!                              "h = zeros (1, 400);", "h(j) = t; h(1) = -t; d = h(j) + h(1);"});
%! assert (strjoin ({outcomes.message}, ""), "");

%!function [x, passes] = shrunk_until (x, limit)
%!  passes = 0;
%!  do
%!    x = x * 0.99;
%!    passes++;
%!    history(passes) = norm (x);
%!  until (history(passes) < limit || x(1) < 0)
%!endfunction

%!test
%! shrunk_until (gpuArray (1:50), 1e-3);
%! before = gpuStats ();
%! [x, passes] = shrunk_until (gpuArray (1:50), 1e-3);
%! assert (gpuStats ().waits - before.waits < passes / 4);
%! assert ({gather(x), passes}, nthargout (1:2, @shrunk_until, 1:50, 1e-3));
