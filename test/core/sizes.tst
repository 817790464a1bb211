## Sizes past 32 bits and past a grid's limits, and the limits that remain.

## A stored uint8 matrix of ones, with 7, 8 and 9 at the PLACES: early, past 2^31, and near the end.
%!function [g, places] = marked (dims)
%!  g = ones (dims, "uint8", "gpuArray");
%!  places = [5; 2^31 + 3; prod(dims) - 1];
%!  g(places) = [7, 8, 9];
%!endfunction

%!function same (got, want)
%!  assert (gather (got), want);
%!endfunction

%!function for_large (check)
%!  check ([46349, 46351]);
%!  check ([70001, 61363]);
%!endfunction

%!function maps (dims)
%!  [g, places] = marked (dims);
%!  y = g * 3 + 1;
%!  wait (gpuDevice ());
%!  y(1) = 0;
%!  same (y([1; 2; places; end]), uint8 ([0; 4; 22; 25; 28; 4]));
%!  same (nnz (y == 4), prod (dims) - 4);
%!endfunction
%!testif ; has_room (8)
%! for_large (@maps);

%!function reductions (dims)
%!  [g, places] = marked (dims);
%!  [r, c] = ind2sub (dims, places);
%!  same (sum (g(:)), prod (dims) + 21);
%!  [top, where] = max (g(:));
%!  same ([double(top), where], [9, places(3)]);
%!  same (sum (g, 1), accumarray (c, 6:8, [dims(2), 1])' + dims(1));
%!  same (sum (g, 2), accumarray (r, 6:8, [dims(1), 1]) + dims(2));
%!  [~, where] = max (g, [], 2);
%!  same (where(r), c);
%!  same ([any(g(:) == 9), all(g(:) < 9)], [true, false]);
%!endfunction
%!testif ; has_room (4)
%! for_large (@reductions);

%!function scans (dims)
%!  [g, places] = marked (dims);
%!  same (cummax (g(:))([places - 1; places]), uint8 ([1; 7; 8; 7; 8; 9]));
%!  same (cumsum (g(:) - 1, "native")([places; end]), uint8 ([6; 13; 21; 21]));
%!  same (cummax (g, 2)(end - 1, end - 1:end), uint8 ([1, 9]));
%!endfunction
%!testif ; has_room (8)
%! for_large (@scans);

## Only doubles show a count past 2^31.
%!testif ; has_room (16.1)
%! n = 2^31 + 5;
%! same (cumsum (true (n, 1, "gpuArray"))([1; 2^31 - 1; 2^31 + 1; n]), [1; 2^31 - 1; 2^31 + 1; n]);

%!function searches (dims)
%!  [g, places] = marked (dims);
%!  same (find (g > 1), places);
%!  same (find (g > 1, 1, "last"), places(3));
%!  same (g(g > 1), uint8 ([7; 8; 9]));
%!  [r, c] = find (g > 1);
%!  same (sub2ind (dims, r, c), places);
%!endfunction
%!testif ; has_room (8)
%! for_large (@searches);

## A mask that keeps more than 2^32.
%!testif ; has_room (8)
%! g = marked ([70001, 61363]);
%! kept = g(g != 7);
%! assert (numel (kept), numel (g) - 1);
%! same (kept([2^31 + 2, end - 1, end]), uint8 ([8; 9; 1]));

%!function indexing (dims)
%!  [g, places] = marked (dims);
%!  same (g(gpuArray (places)), uint8 ([7; 8; 9]));
%!  same (g(places(3):-(places(3) - 5):1), uint8 ([9, 7]));
%!  same (g(gpuArray (int32 (dims(1) - 1)), gpuArray (int32 (dims(2)))), uint8 (9));
%!  g(gpuArray (places([3, 2, 3]))) = [20, 21, 22];
%!  g(end, :) = 2;
%!  same (g([places; end]), uint8 ([7; 21; 22; 2]));
%!  same (find (circshift (g(:), 3) == 22), 2);
%!  g = g';
%!  g(1) = 0;
%!  same (g(end, end - 2:end), uint8 ([1, 22, 2]));
%!endfunction
%!testif ; has_room (12.1)
%! for_large (@indexing);

%!testif ; has_room (8)
%! [g, places] = marked ([70001, 61363]);
%! x = gather (g);
%! clear g;
%! assert (x([places; places + 1]), uint8 ([7; 8; 9; 1; 1; 1]));
%! same (find (gpuArray (x) != 1), places);

## More than 2^32 elements, none of them stored.
%!testif ; has_room (0)
%! tall = gpuArray (uint8 (mod ((1:70001)', 7)));
%! wide = gpuArray (uint8 (mod (1:65537, 5)));
%! same (sum ((tall + wide)(:)), 65537 * sum (gather (tall)) + 70001 * sum (gather (wide)));

## A grid has at most 65535 blocks along two of its dimensions.
%!test
%! calls = {@(x) x' + 1, @(x) sum(x, 1), @(x) sum(x, 2), @(x) cumsum(x, 1), @(x) cumsum(x, 2), ...
%!          @(x) nthargout(2, @max, x, [], 2), @(x) x(end:-1:1, :), @(x) find(x > 9)};
%! shapes = {[2, 3e6]};
%! if (on_gpu ())
%!   calls = [calls, {@(x) sort(x, 1), @(x) sort(x, 2), @(x) filter([1, 2], [1, -1], x), ...
%!                    @(x) convn(x, [1, 2; 3, 4]), @(x) permute(x, [3, 1, 2]) + 1}];
%!   shapes = [shapes, {[3e6, 2], [2, 2, 3e5], [17, 17, 66000]}];
%! endif
%! for dims = shapes
%!   x = reshape (mod (7 * (1:prod (dims{1})), 11), dims{1});
%!   g = gpuArray (x);
%!   for f = calls(1 + ! ismatrix (x):end)
%!     assert (isequal (gather (f{1} (g)), f{1} (x)), "%s of %s", func2str (f{1}), mat2str (dims{1}));
%!   endfor
%! endfor

%!testif ; on_gpu ()
%! x = reshape (mod (7 * (1:6e6), 11), 2, []);
%! g = gpuArray (x);
%! assert (isequal (gather ([1, 2; 3, 4] * g), [1, 2; 3, 4] * x) && isequal (gather (g * g'), x * x'));
%! assert (isequal (gather (fft (g)), [1, 1; 1, -1] * x));
%! pages = reshape (g, 2, 2, []);
%! same (pagemtimes (pages, pages)(:, :, end), x(:, end - 1:end) ^ 2);

## Offsets are not computed in the subscripts' class.
%!test
%! x = reshape (1:250 * 200, 250, 200);
%! g = gpuArray (x);
%! for place = {@uint8, @(k) gpuArray(uint8 (k)), @(k) gpuArray(int16 (k))}
%!   [r, c] = deal (place{1} ([250, 3]), place{1} ([200, 2]));
%!   same (g(r, c), x([250, 3], [200, 2]));
%!   same (sub2ind (size (g), r, c), [50000, 253]);
%!   same (find (accumarray ([r; c]', gpuArray ([1, 1]))), [253; 50000]);
%!   changed = g;
%!   changed(r, c) = 0;
%!   same (find (! changed), [253; 500; 49753; 50000]);
%! endfor

## A product of nothing is zero, whatever its memory held before.
%!test
%! for k = 1:3
%!   dirt = gpuArray (NaN (40, 30));
%!   clear dirt;
%!   same (gpuArray (ones (40, 0)) * gpuArray (ones (0, 30)), zeros (40, 30));
%!   same (pagemtimes (gpuArray (ones (40, 0, 3)), ones (0, 10)), zeros (40, 10, 3));
%!   same (gpuArray (sparse (40, 0)) * gpuArray (ones (0, 30)), zeros (40, 30));
%! endfor

## What is impossible is refused before anything is stored or launched.
%!test
%! g = gpuArray (1:1e3);
%! long = repmat (g, 1, 1e3);
%! calls = {@() zeros(1e6, 1e6, "gpuArray"), @() rand(4e5, 1e6, "gpuArray"), @() eye(5e5, "like", g > 0), ...
%!          @() ones(2^31, 2^31, 4, "gpuArray"), @() repmat(g, 2^40, 2^40), @() long' - long, ...
%!          @() gpuArray.linspace(0, 1, 1e15), @() subsasgn(g, substruct ("()", {1e7, 1e7}), 1), ...
%!          @() resize(g, 1e7, 1e7), @() kron(long, long), @() diag(long, 1), @() full(diag (long)), ...
%!          @() diag(g, 4e9, 4e9), @() eye(1e11, "gpuArray"), ...
%!          @() zeros([ones(1, 32), 2], "gpuArray"), @() gpuArray(ones ([ones(1, 32), 2])), ...
%!          @() cat(33, g, g), @() reshape(g, [ones(1, 32), 1e3])};
%! for f = calls
%!   gpuStats ("reset");
%!   id = failure_of (f{1});
%!   assert (strcmp (id, "parallel:gpu:array:pmaxsize"), "%s gives %s", func2str (f{1}), id);
%!   assert (gpuStats ().peak_bytes < 2^25);
%! endfor

%!test
%! x = reshape (1:64, [2, 2, 2, ones(1, 26), 2, 2, 2]);
%! same (sum (permute (gpuArray (x), 32:-1:1), 32), sum (permute (x, 32:-1:1), 32));
