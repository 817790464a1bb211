## Times large transforms, convolutions and interpolations, and prints each time beside CuPy's for
## the same work.
##
##   octave-cli --eval 'pkg load gpuarray; source bench/signal.m'
1;

function seconds = least_time (f)
  seconds = Inf;
  for repeat = 1:12
    result = [];
    start = tic ();
    result = f ();
    seconds = min (seconds, toc (start));
  endfor
endfunction

side = 8192;
setenv ("GPUARRAY_BENCH_PEER", fullfile (fileparts (mfilename ("fullpath")), "signal_peer.py"));
[status, text] = system (sprintf ('python3 "$GPUARRAY_BENCH_PEER" %d', side));
if (status != 0)
  error ("signal: the CuPy peer failed: %s", text);
endif
peer_seconds = jsondecode (text);

printf ("%s, side %d\n%-22s %10s %10s %6s\n", gpuDevice ().Name, side, "", "ms", "CuPy ms",
        "ratio");
for type = {"double", "single"}
  x = rand (side, type{1}, "gpuArray");
  z = complex (x, rand (side, type{1}, "gpuArray"));
  small = x(1:3, 1:3) + 1;
  large = x(1:15, 1:15) + 1;
  ## The queries turn the image a little and enlarge it.
  k = gpuArray (cast (0:side-1, type{1}));
  xi = 1 + 0.9 * k + 0.05 * k';
  yi = 1 + 0.9 * k' + 0.05 * (side - k);
  cases = struct ("fft", @() fft (z), "fft2", @() fft2 (z), "ifft2", @() ifft2 (z),
                  "fft2_real", @() fft2 (x), "conv2_3", @() conv2 (x, small, "same"),
                  "conv2_15", @() conv2 (x, large, "same"), "interp2", @() interp2 (x, xi, yi));
  for [f, name] = cases
    label = [name "_" type{1}];
    seconds = [least_time(f), peer_seconds.(label)];
    printf ("%-22s %10.3f %10.3f %6.2f\n", label, 1000 * seconds, seconds(1) / seconds(2));
  endfor
endfor
