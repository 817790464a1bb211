## gpuDevice and its kin.

%!test
%! d = gpuDevice ();
%! assert (class (d), "parallel.gpu.CUDADevice");
%! wanted = {"Name", "Index", "ComputeCapability", "TotalMemory", "AvailableMemory", "FreeMemory", ...
%!           "ToolkitVersion", "MaxThreadsPerBlock", "MaxThreadBlockSize", "MaxGridSize", ...
%!           "MaxShmemPerBlock", "SIMDWidth", "MultiprocessorCount", "SupportsDouble"};
%! assert (ismember (wanted, fieldnames (d)));
%! assert (d.DeviceSelected && d.MultiprocessorCount >= 1);
%! assert (0 < d.AvailableMemory && d.AvailableMemory <= d.TotalMemory);
%! assert (! isempty (strfind (evalc ("d"), ["Name: " d.Name])));
%! assert ([gpuDeviceCount() > 0, canUseGPU(), ! isempty(gpuDeviceTable ())], repmat (on_gpu (), 1, 3));

%!testif ; on_gpu ()
%! d = gpuDevice ();
%! assert ({d.SIMDWidth, d.MaxThreadsPerBlock, d.MaxThreadBlockSize}, {32, 1024, [1024, 1024, 64]});
%! assert (d.MaxGridSize, [2^31 - 1, 65535, 65535]);
%! assert (d.DriverVersion >= 12 && d.ToolkitVersion >= 12 && d.ClockRateKHz > 1e5);
%! assert (gpuDeviceTable ("name")(d.Index), struct ("Name", d.Name));
%! assert (! isempty (strfind (evalc ("gpuDeviceTable ()"), d.Name)));
%! assert (gpuDeviceCount ("Available") >= 1);

## The memory figures of a device that is held stay current.
%!testif ; ! on_gpu ()
%! d = gpuDevice ();
%! before = d.AvailableMemory;
%! g = gpuArray (ones (1000));
%! assert (before - d.FreeMemory, 8e6);

%!test
%! for clear_device = {@() reset(gpuDevice ()), @() gpuDevice(1), @() gpuDevice([])}
%!   stored = gpuArray (magic (4));
%!   deferred = stored + 1;
%!   assert (existsOnGPU (stored));
%!   clear_device{1} ();
%!   fresh = gpuArray (magic (4));
%!   assert ([existsOnGPU(stored), existsOnGPU(deferred), existsOnGPU(fresh)], [false, false, true]);
%!   uses = {@gather, @(g) g + 1, @(g) fresh .* g, @(g) g(1), @(g) g(:), @(g) fresh(g), @sum, ...
%!           @transpose, @(g) [fresh, g], @(g) subsasgn(g, substruct ("()", {1}), 0), @num2str};
%!   for use = uses
%!     assert (failure_of (@() use{1} (stored)), "parallel:gpu:array:InvalidData");
%!     assert (failure_of (@() use{1} (deferred)), "parallel:gpu:array:InvalidData");
%!   endfor
%!   assert ({size(stored), underlyingType(stored)}, {[4, 4], "double"});
%!   assert (! isempty (strfind (evalc ("whos; stored"), "no longer exists")));
%!   assert (gpuStats ().bytes_in_use, 128);
%!   assert (gather (fresh + 1), magic (4) + 1);
%! endfor

%!test
%! g = gpuArray (1:3);
%! for index = {-1, 1.5, 99, "1", [1, 1], {}}
%!   assert (failure_of (@() gpuDevice (index{1})), "parallel:gpu:device:InvalidIndex");
%! endfor
%! assert (existsOnGPU (g));

%!assert (existsOnGPU (1), false)
%!error <must be a device> wait (1)
%!error <WHICH must be> gpuDeviceCount ("some")
%!error <NAMES must be> gpuDeviceTable ("Colour")

## A deferred result is part of the time.
%!test
%! g = gpuArray (1:1000);
%! gpuStats ("reset");
%! assert (gputimeit (@() g + 1) > 0);
%! assert (gpuStats ().launches >= 5);
%! assert (gputimeit (@() max (g), 2) > 0);
%!error <function handle> gputimeit (1)
%!error <OUTPUTS must be> gputimeit (@() 1, -1)

%!test
%! text = evalc ("ok = validateGPU ();");
%! assert (ok == on_gpu (), "%s", text);
%! assert (! isempty (regexp (text, "Test kernel +passed")));
