## Workers of Octave's parallel package. Arrays travel between processes as host arrays.

%!function yes = has_parallel ()
%!  yes = ! isempty (pkg ("list", "parallel"));
%!endfunction

%!function results = on_workers (f, varargin)
%!  pkg load parallel;
%!  setenv ("GPUARRAY_DEVICE", merge (on_gpu (), "cuda", "cpu"));
%!  results = parcellfun (2, f, varargin{:}, "UniformOutput", false);
%!endfunction

%!testif ; has_parallel ()
%! hosts = {magic(4), single([1i, 2]), int8([1, 2; 3, 4]), true(2, 2, 2), 5, zeros(0, 3), speye(3)};
%! inputs = cellfun (@gpuArray, hosts, "UniformOutput", false);
%! inputs{1} = (inputs{1}' + 0)';
%! results = on_workers (@(x) struct ("held", {{gpuArray(x)}}), inputs);
%! for k = 1:numel (hosts)
%!   assert (results{k}.held{1}, hosts{k});
%! endfor

## Each chooses its device, which leaves the parent's arrays alone.
%!testif ; has_parallel ()
%! g = gpuArray (magic (4));
%! chosen = 1 + mod (0:1, max (gpuDeviceCount (), 1));
%! job = @(k, x) {gpuDevice(k).Index, getpid(), sum(gpuArray (g) .* x)};
%! results = vertcat (on_workers (job, num2cell (chosen), {g + 1, 2}){:});
%! assert ([results{:, 1}], chosen * on_gpu ());
%! assert (! any ([results{:, 2}] == getpid ()));
%! assert (results(:, 3), {sum(magic (4) .* (magic (4) + 1)); sum(magic (4) * 2)});
%! assert (gather (g), magic (4));

%!testif ; has_parallel ()
%! pkg load parallel;
%! job = @(n) sum (ones (n, "gpuArray")(:));
%! assert (parcellfun (2, job, {3, 1e7, 4}, "ErrorHandler", @(varargin) -1), [9, -1, 16]);
