## Each of any number of workers calls this.
function check_collectives ()
  [me, n] = deal (spmdIndex (), spmdSize ());
  assert_identical (spmdBroadcast (n, sendable_values (me)), sendable_values (n));
  assert (labBroadcast (1, {"first"}{me == 1}), "first");

  x = magic (4);
  terms = {@(k) k, @(k) k * x, @(k) single (x + 1i * k), @(k) x + 1i * (k == 2), ...
           @(k) x + 1i * ((k == 1) - (k == 2)), @(k) int8 (4 * k * x), @(k) x > 3 * k, ...
           @(k) sparse (k, 2, k, 5, 5), @(k) zeros (0, 2), @(k) k * (1:2e4)};
  for term = terms
    for place = {@gpuArray, @(x) x}
      total = term{1} (1);
      for k = 2:n
        total = total + term{1} (k);
      endfor
      own = place{1} (term{1} (me));
      got = spmdPlus (own);
      assert_identical ({got + 0, underlyingType(got)}, {place{1}(total) + 0, class(total)});
      assert (gather (own), term{1} (me));
    endfor
  endfor
  assert_identical (gplus (merge (me == n, gpuArray (x), x)), gpuArray (n * x));

  for destination = 1:n
    or_none = @(x) merge (me == destination, x, []);
    assert (spmdPlus (me, destination), or_none (sum (1:n)));
    assert (spmdReduce (@(a, b) [a b], char ("a" + me - 1), destination),
            or_none ("abcdefgh"(1:n)));
    assert_identical (spmdCat (gpuArray ([me, 0]), 1, destination),
                      or_none (gpuArray ((1:n)' * [1, 0])));
  endfor
  assert_identical (gop (@max, gpuArray ([me, -me])), gpuArray ([n, -1]));
  assert_identical (gcat (single (ones (2, me))), single (ones (2, sum (1:n))));
  assert (spmdCat ({me}, 3), num2cell (reshape (1:n, 1, 1, n)));
  assert (spmdCat (merge (me == n, int8 (7), [])), int8 (7));

  fail ("spmdPlus (1, n + 1)", "the job has");
  fail ("spmdPlus ({1})", "must be an array of numbers");
  fail ("spmdCat (1, 0)", "DIM must be");
  fail ("spmdReduce ('max', 1)", "FCN must be a function handle");
  fail ("spmdBroadcast (1)", "worker 1 is the SOURCE, but gives no value");
  if (n > 1)
    check_disagreements (me, n);
  endif
endfunction

## Every worker gets the error, and the job can go on.
function check_disagreements (me, n)
  is_last = me == n;
  fail ("spmdPlus (ones (2 + is_last, 'gpuArray'))",
        sprintf ("worker 1 calls spmdPlus with a 2x2 double, but worker %d .* 3x3 double", n));
  fail ("spmdPlus (merge (is_last, single (1), 1))", "1x1 double, but .* 1x1 single");
  fail ("spmdPlus (1, me)", "for worker 1 .*, but worker 2 .* for worker 2");
  fail ("spmdBroadcast (me, 1)", "from worker 1, but");
  fail ("merge (is_last, @spmdBarrier, @() spmdCat (1)) ()", "spmdCat .*, but .* spmdBarrier");
  fail ("spmdCat (ones (2 + is_last, 1))", "sizes do not fit together along dimension 2");
  fail ("spmdCat (merge (is_last, int8 (1), 1), 2, 1)", "classes differ \\(double and int8\\)");
  fail ("spmdReduce (@(a, b) error ('my:own', 'no good'), 1, n)", "spmdReduce: no good");
  fail ("spmdReduce (@(a, b) a, merge (is_last, containers.Map (), 1))", "cannot be sent");
  fail ("spmdBroadcast (n, containers.Map ())", "cannot be sent");
  assert (spmdPlus (1), n);
endfunction
