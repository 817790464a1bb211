## Each of any number of workers calls this.
function check_messages ()
  [me, n] = deal (spmdIndex (), spmdSize ());
  [next, previous] = deal (mod (me, n) + 1, mod (me - 2, n) + 1);
  assert ([labindex(), numlabs()], [me, n]);

  assert_identical (spmdSendReceive (next, previous, sendable_values (me)),
                    sendable_values (previous));
  assert (labSendReceive (next, previous, @(x) x + me, 5)(10), 10 + previous);
  assert (spmdSendReceive ([], [], 1), []);
  assert (spmdSendReceive (merge (me < n, next, []), merge (me > 1, previous, []), me),
          merge (me > 1, previous, []));

  ## All send before any receives, and then change what they have sent. Only tags overtake.
  for place = {@gpuArray, @double}
    large = place{1} ((1:2^18)' + me);
    spmdSend (large, next, 32767);
    large(:) = 0;
    labSend (large, next, 3);
    spmdSend ("last", next, 3);
    assert_identical (spmdReceive (previous, 3), place{1} (zeros (2^18, 1)));
    [got, source, tag] = labReceive (previous);
    assert_identical ({got, source, tag}, {place{1}((1:2^18)' + previous), previous, 32767});
    assert (spmdReceive ("Any", 3), "last");
    spmdBarrier ();
  endfor

  assert (nthargout (1:3, @spmdProbe), {false, [], []});
  labBarrier ();
  spmdSend (me, 1:n, 9);
  for k = 1:n
    while (! spmdProbe (k))
    endwhile
    assert (nthargout (1:3, @labProbe, k, 9), {true, k, 9});
  endfor
  assert (! spmdProbe ("any", 8));
  ## A collective leaves waiting messages alone.
  assert (spmdCat (me), 1:n);
  assert (sort (arrayfun (@(k) spmdReceive (), 1:n)), 1:n);

  fail ("spmdSend (1, n + 1)", sprintf ("DESTINATION is worker %d, but the job has", n + 1));
  fail ("spmdSend (1, {1})", "DESTINATION must list workers");
  fail ("spmdReceive (0)", "SOURCE is worker 0");
  fail ("spmdReceive ('first')", "SOURCE must be a whole number");
  fail ("spmdSendReceive (1.5, 1, 1)", "DESTINATION must be a whole number");
  fail ("spmdSend (1, 1, 32768)", "TAG must be a whole number from 0 to 32767");
  fail ("spmdProbe (1, NaN)", "TAG must be");
  fail ("spmdSend (1)", "Invalid call to spmdSend");
  fail ("spmdReceive (me)", "waits for itself");
  if (n > 1)
    fail ("spmdSend ({1, containers.Map()}, next)", "spmdSend: .*containers.Map cannot be sent");
  endif
  spmdBarrier ();
endfunction
