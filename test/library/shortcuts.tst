## Library functions whose usual forms have a way of their own on the device.

%!shared x, image
%! x = reshape (sin (1:12*9*2), 12, 9, 2);
%! image = uint8 (128 + 127 * x(:, :, 1));

%!test
%! for f = {@postpad, @prepad}
%!   for rest = {{5000}, {3}, {15, 2.5}, {900, [], 2}, {2, 1i, 4}, {20, [1, 2]}, {-1}}
%!     agree (f{1}, [{single(x)}, rest{1}], "device", 1);
%!   endfor
%!   agree (f{1}, {image, 5000, 7.6}, "device", 1);
%!   short = gpuArray (1:3);
%!   assert (counted (@() f{1} (short, 9000)).bytes_to_device < 1000);
%! endfor

%!test
%! [t, v] = deal (gpuArray.linspace (0, 1, 2^14), gpuArray.ones (1, 2^14));
%! assert (counted (@() interp1 (t, v, [0.25, 0.5])).bytes_to_host < 1000);

%!testif ; strncmp (OCTAVE_VERSION (), "7.", 2)
%! near = {"device", 1, "ulps", 16, "scale", 1};
%! for f = {@movmean, @movsum, @movmax, @movmedian, @movstd}
%!   agree (f{1}, {x(:, :, 1), 5}, near{:});
%! endfor
%! agree (@movmean, {single(x), [1, 3], "dim", 2}, near{:});
%! agree (@movmean, {permute(x, [3, 2, 1]), 4, "dim", 3}, near{:});
%! agree (@movmean, {x(1, :, 1), 3, "Endpoints", "fill"}, near{:});
%! agree (@movmean, {x(:, 1), 3, "Endpoints", "periodic"}, near{:}, "fallback", true);
%! agree (@movmean, {x(:, 1), 13}, near{:});
%! long = gpuArray (ones (9000, 1));
%! assert (counted (@() movmean (long, 3)).bytes_to_device < 1000);

%!testif ; ! isempty (pkg ("list", "image"))
%! pkg load image
%! unwind_protect
%!   for how = {7.6, "zeros", "Replicate", "symmetric", "circular"}
%!     for side = {"both", "pre", "post"}
%!       agree (@padarray, {image, [2, 20], how{1}, side{1}}, "device", 1);
%!     endfor
%!     agree (@padarray, {image, [0, 1, 2], how{1}}, "device", 1);
%!   endfor
%!   agree (@padarray, {x, 2, "reflect"}, "device", 1, "fallback", true);
%!   agree (@padarray, {x, -1}, "device", 1);
%!   agree (@medfilt2, {image}, "device", 1);
%!   agree (@medfilt2, {image > 99}, "device", 1);
%!   agree (@medfilt2, {x(:, :, 1), [2, 3], "symmetric"}, "device", 1);
%!   agree (@ordfilt2, {single(image), 2, [0, 1, 1; 1, 0, 0]}, "device", 1);
%!   agree (@ordfilt2, {image, 1, [0, 1, 1]}, "device", 1);
%!   agree (@ordfiltn, {x, 3, true(2, 3, 2)}, "device", 1);
%!   agree (@rangefilt, {image}, "device", 1);
%!   agree (@rangefilt, {x(:, :, 1) - 2}, "device", 1);
%!   agree (@rangefilt, {int8(127 * x(:, :, 1))}, "device", 1);
%!   agree (@ordfilt2, {image, 2, true(3), magic(3)}, "device", 1, "fallback", true);
%!   agree (@medfilt2, {merge(image > 200, NaN, x(:, :, 1))}, "device", 1, "fallback", true);
%! unwind_protect_cleanup
%!   pkg unload image
%! end_unwind_protect
