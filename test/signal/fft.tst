## Fourier transforms.

## The host's rounding decides whether a result that is real in theory comes out real, so both
## results are given an imaginary part.
%!function agree_fft (f, varargin)
%!  scale = max (abs (f (varargin{:})(:)));
%!  agree (@(varargin) f (varargin{:}) + 0.1i * scale, varargin, "device", 1, "ulps", 32,
%!         "scale", scale);
%!endfunction

%!function z = noise (varargin)
%!  z = complex (randn (varargin{:}), randn (varargin{:}));
%!endfunction

%!test
%! for f = {@fft, @ifft, @fft2, @ifft2, @fftn, @ifftn}
%!   z = noise (12, 7, 5);
%!   for x = {z, single(z), real(z), single(real (z))}
%!     agree_fft (f{1}, x{1});
%!   endfor
%! endfor

%!test
%! for n = [2, 3, 64, 127, 1000, 4099]
%!   agree_fft (@fft, noise (n, 1));
%!   agree_fft (@ifft, noise (1, n));
%! endfor

%!test
%! z = noise (6, 5, 4, 3);
%! for dim = 1:4
%!   for n = {[], 1, 2, 9}
%!     agree_fft (@fft, z, n{1}, dim);
%!   endfor
%!   agree_fft (@ifft, real (z), [], dim);
%! endfor

%!test
%! z = noise (6, 5, 4);
%! agree_fft (@fft2, z, 8);
%! agree_fft (@fft2, z, 3, 9);
%! agree_fft (@ifft2, z, 1, 4);
%! agree_fft (@fftn, z, [7, 2, 5]);
%! agree_fft (@ifftn, z, [7; 5; 1]);
%! agree_fft (@fft, 3, 4);
%! agree_fft (@fft, 3, 4, 2);

%!test
%! agree_fft (@fftn, noise (3, 4, 5, 2));
%! agree_fft (@ifftn, noise (3, 1, 4, 5, 2, 3));
%! agree_fft (@fftn, randn (2, 3, 2, 3, 2, 3, 4));
%! agree_fft (@fft2, noise (1, 6, 4));

%!test
%! agree_fft (@fft, int16 (magic (5)));
%! agree_fft (@fft2, magic (5) > 9);
%! agree_fft (@(x) fft (sqrt (x)), [4, -9, 1]);
%! agree_fft (@(x) fft2 (x(end:-2:1, 2:end).'), noise (9, 8));

%!test
%! for args = {{[]}, {zeros(0, 3)}, {single(ones (3)), 0}, {[], 3}, {5}, {[1, 2, 3], 1}, {int8(3)}}
%!   agree (@fft, args{1}, "device", 1);
%! endfor
%! agree (@fft2, {ones(3), 0, 4}, "device", 1);
%! assert (size (fftn (gpuArray (zeros (0, 3)))), [0, 3]);

%!test
%! x = magic (3);
%! agree (@fft, {x, -1});
%! agree (@fft, {x, [], 3});
%! agree (@fft2, {x, -1, 4});
%! agree (@fftn, {x, [2, 4, 2]});
%! agree (@fft, {x, "symmetric"});

## Only the first half of a spectrum that is declared symmetric counts.
%!test
%! for n = [6, 7]
%!   x = randn (n, 4, 3);
%!   for pair = {@fft, @fft2, @fftn; @ifft, @ifft2, @ifftn}
%!     spectrum = pair{1} (x);
%!     spectrum(5:end, :, :) = NaN;
%!     y = gather (pair{2} (gpuArray (spectrum), "Symmetric"));
%!     assert (isreal (y));
%!     assert (y, x, 1e-14);
%!   endfor
%!   assert (gather (ifft (gpuArray (fft (x, [], 2)(:, 1:3, :)), 4, 2, "symmetric")), x, 1e-14);
%! endfor
%! agree_fft (@(z) ifft (z, {"nonsymmetric"}{isa (z, "gpuArray")}), noise (5, 1));

%!test
%! for n = [5, 100, 101, 4099]
%!   for type = {"double", "single"}
%!     x = randn (n, 6, 3, type{1});
%!     g = gpuArray (x);
%!     spectrum = gather (fft (g));
%!     assert (spectrum, conj (spectrum([1, n:-1:2], :, :)));
%!     for y = {ifft(fft (g)), ifft(fft (g, [], 2), [], 2), ifft2(fft2 (g)), ifftn(fftn (g))}
%!       assert (isreal (y{1}));
%!       assert (gather (y{1}), x, 100 * eps (type{1}));
%!     endfor
%!     assert (isreal (ifft2 (fft2 (g) .* fft2 (g .^ 2))));
%!   endfor
%! endfor

%!test
%! for n = [2, 7, 8, 1001]
%!   x = randn (n, 4);
%!   g = gpuArray (x);
%!   assert (isreal (fft (g + g([1, n:-1:2], :))));
%!   assert (isreal (fft2 (g + g([1, n:-1:2], [1, 4:-1:2]))));
%!   agree_fft (@(x) fft (x(2:end)), x);
%!   agree_fft (@(x) fft (x(2:end)), single (x));
%!   spectra = {fft(g), fft2(g)};
%!   assert (gather (g), x);
%! endfor

## A result that is real but was never asked about it stays so through further transforms.
%!test
%! g = gpuArray (randn (50, 21));
%! for step = 1:3
%!   g = ifft2 (0.5 * fft2 (g));
%! endfor
%! assert (isreal (g));
%! z = complex (randn (300, 20));
%! z(end) += 1i;
%! agree_fft (@(z) fft2 (2 * z), z);

## One element out of place, however late, makes the result complex.
%!test
%! spectrum = fft (gpuArray (randn (1000, 500)));
%! spectrum(end) += 1e-9;
%! assert (iscomplex (ifft (spectrum)));

%!test
%! z = gpuArray (noise (64));
%! before = gpuStats ().bytes_to_host;
%! y = ifft2 (z .* fft2 (z));
%! wait (gpuDevice ());
%! assert (gpuStats ().bytes_to_host, before);

## More lengths than the cache of plans holds, twice over.
%!test
%! for n = [10:29, 10:29]
%!   agree_fft (@fft, noise (n, 1));
%! endfor

## The cpu device shares FFTW's planner with Octave, whose threads a forked process does not have.
%!testif ; ! on_gpu ()
%! text = output_of (["warning ('off', 'gpuarray:cpu-device'); addpath (package);" ...
%!                    "x = sin ((1:2^16)' * (1 + 1e-5i)); first = gather (fft (gpuArray (x)));" ...
%!                    "fftw ('threads', 3); fft (x); reset (gpuDevice ()); pid = fork ();" ...
%!                    "same = isequal (fft (gpuArray (x)), first);" ...
%!                    "if (pid == 0) exec ('printf', {'%d', num2str(same)}); end; waitpid (pid);" ...
%!                    "printf (' %d %d', same, fftw ('threads'));"]);
%! assert (text, "1 1 3");
