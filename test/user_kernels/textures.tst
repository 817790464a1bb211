## gpuTexture.

## What the texture should give, from a padded copy of A and the host's interpn.
%!function v = reference (A, filter, address, varargin)
%!  margin = 16;
%!  if (numel (varargin) == 1)
%!    A = A(:);
%!  endif
%!  for dim = 1:numel (varargin)
%!    n = size (A, dim);
%!    at = 1-margin:n+margin;
%!    axes{dim} = at;
%!    switch (address)
%!      case "clamp"
%!        from{dim} = min (max (at, 1), n);
%!      case "wrap"
%!        from{dim} = mod (at - 1, n) + 1;
%!      case "mirror"
%!        from{dim} = [1:n, n:-1:1](mod (at - 1, 2 * n) + 1);
%!      case "border"
%!        from{dim} = merge (at >= 1 & at <= n, at, n + 1);
%!    endswitch
%!  endfor
%!  padded = resize (double (A), size (A, 1:3) + 1)(from{:});
%!  if (strcmp (filter, "nearest"))
%!    varargin = cellfun (@(x) floor (x + 0.5), varargin, "UniformOutput", false);
%!  endif
%!  part = @(P) merge (numel (varargin) == 1, @() interp1 (axes{1}, P, varargin{1}),
%!                     @() interpn (axes{:}, P, varargin{:})) ();
%!  v = part (real (padded)) + 1i * part (imag (padded));
%!endfunction

## Coordinates are multiples of 1/4, which the hardware's weights hold exactly.
%!function compare (A, filter, address)
%!  rank = merge (isvector (A), 1, ndims (A));
%!  rand ("state", 1);
%!  at = num2cell (randi ([-36, 60], 400, rank) / 4, 1);
%!  for dim = 1:rank
%!    at{dim}(1:200) = randi ([4, 4 * merge(rank == 1, numel (A), size (A, dim))], 200, 1) / 4;
%!  endfor
%!  t = gpuTexture (gpuArray (A), "Filter", filter, "Address", address);
%!  v = t(at{:});
%!  assert (isgpuarray (v));
%!  assert (underlyingType (v), merge (isfloat (A) || strcmp (filter, "nearest"), class (A), "double"));
%!  assert (double (gather (v)), reference (A, filter, address, at{:}));
%!endfunction

%!function A = numbers (varargin)
%!  A = reshape (mod (7 * (1:prod ([varargin{:}])), 23) + 1, varargin{:});
%!endfunction

%!function values = fetched (t, body, count)
%!  k = parallel.gpu.CUDAKernel (["__global__ void fetch (double *out, cudaTextureObject_t t) {", ...
%!                                "  typedef ", t.TexelType, " T; int i = threadIdx.x;", body, "}"]);
%!  k.ThreadBlockSize = count;
%!  values = gather (feval (k, NaN (1, count), t));
%!endfunction

%!test
%! for address = {"clamp", "wrap", "mirror", "border"}
%!   compare (single (numbers (5, 3)), "linear", address{1});
%!   compare (int16 (-numbers (5, 3)), "nearest", address{1});
%! endfor

%!test compare (single (numbers (1, 7)), "linear", "wrap");
%!test compare (single (numbers (7, 1) + 2i), "linear", "clamp");
%!test compare (single (numbers (5, 4, 3)), "linear", "mirror");
%!test compare (single (numbers (5, 4, 3) * (1 - 2i)), "linear", "border");
%!test compare (numbers (5, 4, 3) * (1 - 2i), "linear", "wrap");
%!test compare (numbers (3, 4) + 2^40, "linear", "border");
%!test compare (uint8 (numbers (3, 4) * 11), "linear", "clamp");
%!test compare (intmax ("uint32") - uint32 (numbers (3, 4)), "linear", "clamp");
%!test compare (numbers (3, 4, 2) > 9, "nearest", "mirror");
%!test compare (numbers (3, 4) + 1i, "nearest", "border");

## Views and deferred values; the texture keeps the values that it was made of.
%!test
%! A = single (numbers (6, 5, 4));
%! g = gpuArray (A);
%! for form = {@(a) a, @(a) a(2:5,end:-1:1,2:3), @(a) permute (a, [3, 1, 2]) + 1}
%!   t = gpuTexture (form{1} (g), "filter", "LINEAR");
%!   expected = form{1} (A);
%!   g(2,2,2) = A(2,2,2) += 50;
%!   assert (gather (t(:,:,:)), expected);
%!   assert (gather (t(1.5,:,:)), (expected(1,:,:) + expected(2,:,:)) / 2);
%! endfor

%!test
%! t = gpuTexture ([1, Inf; 3, 4; 5, 8], "Filter", "linear");
%! assert (gather (t([2; 2.5], gpuArray ([1, 1.5, 2]))), [3, 3.5, 4; 4, 5, 6]);
%! assert (gather (t([1, NaN, -Inf, Inf, 1e300], 1)), [1, NaN, 1, 5, 5]);
%! assert (gather ([t(end, end), t(int8 (2), single (1))]), [8, 3]);
%! assert (size (t(zeros (0, 3), 1)), [0, 3]);

%!test
%! t = gpuTexture (single (1:3), "Address", "wrap");
%! assert (gather (t([Inf, 2^60, -2^40, 1.5, 1.5 - eps])), single ([NaN, 1, 2, 2, 1]));
%! assert (gather (t(1, single (2))), single (2));

## The documented precision.
%!test
%! rand ("state", 2);
%! [A, x, y] = deal (rand (50, 60), 1 + 49 * rand (1e4, 1), 1 + 59 * rand (1e4, 1));
%! exact = interpn (A, x, y);
%! assert (gather (gpuTexture (A, "Filter", "linear")(x, y)), exact, 4 * eps);
%! assert (double (gather (gpuTexture (single (A), "Filter", "linear")(x, y))), exact,
%!         merge (on_gpu (), 2 / 256, 1e-6));

## Larger than the hardware's textures.
%!assert (gather (gpuTexture (single (1:2e5), "Filter", "linear")(199999.5)), single (199999.5))

%!test
%! t = gpuTexture (uint8 (magic (4)), "Address", "mirror", "Dimensions", 3);
%! assert ({class(t), t.Size, t.UnderlyingType, t.Dimensions, t.Filter, t.Address, t.TexelType},
%!         {"gpuTexture", [4, 4], "uint8", 3, "nearest", "mirror", "unsigned char"});
%! assert (t.NormalizedCoordinates && existsOnGPU (t));
%! assert (! isempty (strfind (evalc ("t"), "Address: mirror")));
%! fail ("t.Filter = 'linear';");
%! fail ("t(1) = 2;", "no elements to assign to");
%! fail ("t(1)", "takes 3 coordinates, not 1");
%! fail ("t(1:2, 1:3)", "nonconformant");
%! fail ("t(1i, 1)", "must be real");
%! fail ("t({}, 1)", "must be real");

%!error <cannot hold int64> gpuTexture (int64 (1))
%!error <is not empty> gpuTexture ([])
%!error <one to three dimensions> gpuTexture (ones (2, 2, 2, 2))
%!error <2 to 3 dimensions, not 1> gpuTexture (ones (2), "Dimensions", 1)
%!error <full numeric> gpuTexture ("text")
%!error <Filter must be "nearest" or "linear"> gpuTexture (1, "Filter", "cubic")
%!error <an option must be> gpuTexture (1, "Colour", 1)
%!error <pairs> gpuTexture (1, "Filter")

## Saving one keeps its values.
%!test
%! [file, t, z] = deal (tempname (), gpuTexture (1:3), 7);
%! for format = {"-text", "-binary", "-v7"}
%!   save (format{1}, file, "t", "z");
%!   saved = load (file);
%!   assert ({saved.t.Filter, saved.t.Values, saved.z}, {"nearest", 1:3, 7});
%! endfor
%! unlink (file);

%!test
%! before = gpuStats ().bytes_in_use;
%! t = gpuTexture (gpuArray (single (magic (64))), "Filter", "linear");
%! gather (t(1.5, 1));
%! assert (gpuStats ().bytes_in_use - before, 4 * 64^2 * (1 + on_gpu ()));
%! clear t ans;
%! assert (gpuStats ().bytes_in_use, before);

%!assert (example_result ("slice_volume") < 0.01)

## A 3-D array must not read back as zeros, whatever its pitch.
%!testif ; on_gpu ()
%! A = single (numbers (7, 5, 3));
%! t = gpuTexture (gpuArray (A));
%! assert (fetched (t, "out[i] = tex3D<T> (t, i % 7 + 0.5f, i / 7 % 5 + 0.5f, i / 35 + 0.5f);", 105),
%!         double (A(:)'));

%!testif ; on_gpu ()
%! A = numbers (7, 5);
%! for type = {"logical", "int8", "uint8", "int16", "uint16", "int32", "uint32", "single"}
%!   B = cast (A - 9, type{1});
%!   t = gpuTexture (gpuArray (B')');
%!   assert (fetched (t, "out[i] = tex2D<T> (t, i % 7, i / 7);", 35), double (B(:)'));
%! endfor

%!testif ; on_gpu ()
%! x = pi * (1:5);
%! assert (fetched (gpuTexture (x), "T v = tex1D<T> (t, i); out[i] = __hiloint2double (v.y, v.x);", 5), x);
%! assert (fetched (gpuTexture (1 + 1i * x),
%!                  "T v = tex1D<T> (t, i); out[i] = __hiloint2double (v.w, v.z);", 5), x);
%! assert (fetched (gpuTexture (single (1 + 1i * (1:5))), "out[i] = tex1D<T> (t, i).y;", 5), 1:5);

## The hardware's addressing and filtering agree with t(x).
%!testif ; on_gpu ()
%! for address = {"clamp", "wrap", "mirror", "border"}
%!   t = gpuTexture (uint8 ([10, 30, 200, 70]), "Filter", "linear", "Address", address{1});
%!   scale = merge (t.NormalizedCoordinates, " / 4", "");
%!   assert (fetched (t, ["out[i] = tex1D<T> (t, (i / 4.0f - 8 - 0.5f)", scale, ");"], 80),
%!           gather (t((0:79) / 4 - 8)));
%! endfor

%!testif ; on_gpu ()
%! for address = {"clamp", "wrap", "mirror", "border"}
%!   for A = {numbers(4, 2), numbers(4, 2, 2)}
%!     t = gpuTexture (single (A{1}), "Filter", "linear", "Address", address{1});
%!     at = {"(i % 16 / 2.0f - 2)", "(i / 16 % 8 / 2.0f - 1)", "(i / 128 / 2.0f - 1)"};
%!     at = strcat (at, merge (t.NormalizedCoordinates, {"/ 4", "/ 2", "/ 2"}, {""}));
%!     body = sprintf ("out[i] = tex%dD<T> (t, %s);", t.Dimensions,
%!                     strjoin (at(1:t.Dimensions), ","));
%!     grid = {(-1.5:0.5:6)', -0.5:0.5:3, reshape(-0.5:0.5:3, 1, 1, [])};
%!     expected = double (gather (t(grid{1:t.Dimensions})));
%!     assert (fetched (t, body, numel (expected)), expected(:)');
%!   endfor
%! endfor

%!testif ; on_gpu ()
%! t = gpuTexture (single (1:4), "Dimensions", 3);
%! assert (fetched (t, "out[i] = tex3D<T> (t, 0, i, 0);", 4), 1:4);

%!testif ; on_gpu ()
%! k = parallel.gpu.CUDAKernel (["struct S { cudaTextureObject_t t; };", ...
%!                               "__global__ void f (int *x, S s, cudaTextureObject_t t) {", ...
%!                               "  *x = tex1D<int> (s.t, 1) + tex1D<int> (t, 2); }"]);
%! s.t = gpuTexture (int32 (1:3));
%! assert (gather (feval (k, 0, s, gpuTexture (int32 (11:13)))), int32 (15));
%! fail ("feval (k, 0, s, gpuArray (1:3))", 'argument 3 \(t\) must be a gpuTexture');
%! fail ("feval (k, 0, s, gpuTexture (int32 (1:2e5)))", "1-D textures have at most");
%! fail ("feval (k, 0, s, gpuTexture (int32 (1:3), 'Filter', 'linear'));", "cannot filter int32");

%!test
%! t = gpuTexture (single (1:3), "Filter", "linear");
%! assert (gather (t(1.5)), single (1.5));
%! reset (gpuDevice ());
%! assert (! existsOnGPU (t));
%! fail ("t(1)", "no longer exists");
