## Running out of memory. The limit is read when the device opens, so each test resets it.

%!function within (limit, f)
%!  before = getenv ("GPUARRAY_MEMORY_LIMIT");
%!  unwind_protect
%!    setenv ("GPUARRAY_MEMORY_LIMIT", limit);
%!    gpuDevice ([]);
%!    f ();
%!  unwind_protect_cleanup
%!    setenv ("GPUARRAY_MEMORY_LIMIT", before);
%!    gpuDevice ([]);
%!  end_unwind_protect
%!endfunction

## A stored column of so many MiB.
%!function g = stored (mebibytes)
%!  g = gpuArray (mod ((1:mebibytes * 2^17)', 1000));
%!endfunction

%!test
%! for text = {"1572864", "1536k", "1536 KB", "1.5M", " 1.5 MiB\r", "1.5mb", "1.572864e6"}
%!   within (text{1}, @() assert (gpuDevice ().AvailableMemory, 1572864));
%! endfor
%! within ("0.5%", @() assert (gpuDevice ().AvailableMemory, gpuDevice ().TotalMemory / 200, 1));
%! within ("1000T", @() assert (gpuDevice ().AvailableMemory <= gpuDevice ().TotalMemory));

%!test
%! for text = {"lots", "-1", "0", "4 gigs", "G", ".", "1,5G"}
%!   within (text{1}, @() fail ("gpuArray (1)", "GPUARRAY_MEMORY_LIMIT must be a size"));
%! endfor

%!function refuses_and_goes_on ()
%!  g = stored (6);
%!  [alias, deferred] = deal (g, g + 1);
%!  [id, message] = failure_of (@() stored (5));
%!  assert (id, "parallel:gpu:array:OOM");
%!  assert (regexp (message, "5 MiB wanted, 4 MiB free within GPUARRAY_MEMORY_LIMIT$"));
%!  for code = {"g(2) = -1", "g(end + 1) = 0", "g(2) = 1i", "sort (g)", "cumsum (g)", "[g, g]", ...
%!              "gather (deferred)", "g = g(g > 0)", "[~, ~] = cummax (g)", "g(g + 1) = g"}
%!    eval ([code{1} "; id = code{1};"], "[~, id] = lasterr ();");
%!    assert (id, "parallel:gpu:array:OOM");
%!    assert (gpuStats ().bytes_in_use, 6 * 2^20);
%!  endfor
%!  tic ();
%!  want = mod ((1:6 * 2^17)', 1000);
%!  assert (isequal (gather (g), gather (alias), want));
%!  assert (gather (sum (deferred)), sum (want + 1));
%!  assert (gpuStats ().peak_bytes <= 10 * 2^20);
%!endfunction
%!test within ("10M", @refuses_and_goes_on);

## What F leaves of two arrays of 4 MiB must not keep both alive when their room is needed.
%!function gives_way (f)
%!  want = f (gather (stored (4)), gather (stored (4)));
%!  kept = f (stored (4), stored (4));
%!  large = stored (8);
%!  assert (cellfun (@(g, x) isequal (gather (g), x), kept, want));
%!endfunction
%!test within ("13M", @() gives_way (@(a, b) {a(1:10), b(end:-7:1)}));
%!test within ("13M", @() gives_way (@(a, b) {a > 5, b < 7, b == 9}));
%!test within ("13M", @() gives_way (@(a, b) {a + b}));
%!test within ("13M", @() gives_way (@(a, b) {a(1:100) + b(101:200), a([5, 1, 9, 1, 7, 3, 2])}));

## A value that is used again is stored if there is room, and otherwise computed again.
%!function needs_no_room ()
%!  g = stored (6);
%!  y = exp (sin (g));
%!  sums = [sum(y), sum(y), sum(y)];
%!  assert (gather (sums), repmat (sum (exp (sin (gather (g)))), 1, 3), -1e-9);
%!endfunction
%!test within ("7M", @needs_no_room);

## The file keeps its old contents if a gpuArray cannot be computed.
%!function spares_the_file ()
%!  file = tempname ();
%!  a = 1;
%!  save (file, "a");
%!  a = 2;
%!  g = stored (6);
%!  deferred = g + 1;
%!  unwind_protect
%!    for format = {"-text", "-append", "-binary", "-v7", "-hdf5", "-zip"}
%!      eval ("save (format{1}, file, 'a', 'deferred'); id = '';", "[~, id] = lasterr ();");
%!      assert ({id, load(file)}, {"parallel:gpu:array:OOM", struct("a", 1)});
%!    endfor
%!  unwind_protect_cleanup
%!    delete (file);
%!  end_unwind_protect
%!endfunction
%!test within ("7M", @spares_the_file);

## Without a limit: more than the device has.
%!test
%! g = gpuArray (1:4);
%! huge = repmat (g, 2^36, 1);
%! assert (failure_of (@() subsasgn (huge, substruct ("()", {1}), 0)), "parallel:gpu:array:OOM");
%! assert ({size(huge), gather(huge(end, end - 1:end) + 1)}, {[2^36, 4], [4, 5]});

## With ever more room, a statement is refused cleanly until it gives the right answer.
%!function at_every_level (statements)
%!  x = mod (reshape (7 * (1:400), 20, 20), 11);
%!  for code = statements
%!    [g, h, s] = deal (x, x, struct ("f", x));
%!    eval ([code{1} ";"]);
%!    want = {g, h, s.f};
%!    for room = 400:800:1e5
%!      ballast = [];
%!      [g, h] = deal (gpuArray (x), x);
%!      s.f = g;
%!      ballast = gpuArray (zeros (gpuDevice ().AvailableMemory - room, 1, "uint8"));
%!      eval ([code{1} "; id = '';"], "[~, id] = lasterr ();");
%!      ballast = [];
%!      got = cellfun (@gather, {g, h, s.f}, "UniformOutput", false);
%!      if (isempty (id))
%!        break;
%!      endif
%!      assert (strcmp (id, "parallel:gpu:array:OOM"), "%s gives %s", code{1}, lasterr ());
%!      assert (isequal (got{:}, x) && ! isgpuarray (h), "%s leaves damage", code{1});
%!      assert (gpuStats ().bytes_in_use == sizeof (x), "%s leaks", code{1});
%!    endfor
%!    assert (room > 400 && isequal (got, want), "%s is wrong, with room for %d", code{1}, room);
%!  endfor
%!endfunction
%!test
%! within ("200K", @() at_every_level ({"g(2) = -1", "s.f(:, 2) += 1", "g += h", "g(:, 21) = 1", ...
%!                                      "h(2, :) = g(3, :)", "h(:, 21) = g(:, 1)", "g = [g, h; h, g]", ...
%!                                      "g(3) = single (1)", "[g, h] = sort (g)", "g = unique (g)", ...
%!                                      "g = cell2mat ({g, g})", "g = nnz (sparse (g) + sparse (g)')"}));

## A running sum needs room for its two operands and its result, and no more.
%!function sums_uploads ()
%!  h = ones (2^19, 1);
%!  x = gpuArray (h);
%!  for k = 1:6
%!    x = x + gpuArray (h);
%!    x = x + h;
%!  endfor
%!  assert (gather (x), 13 * h);
%!endfunction
%!test
%! for limit = {"13M", "17M", "21M", "40M"}
%!   within (limit{1}, @sums_uploads);
%! endfor
