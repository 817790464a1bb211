## Names of MATLAB's GPU interface by which toolboxes look for it.

%!test
%! g = parallel.gpu.GPUArray.zeros (2, 3, "single");
%! assert (isgpuarray (g));
%! assert (gather (g), zeros (2, 3, "single"));
%! assert (gather (parallel.gpu.GPUArray.colon (1, 3)), [1, 2, 3]);
%! assert (isgpuarray (parallel.gpu.GPUArray.rand (2)));
%!error <write gpuArray> parallel.gpu.GPUArray (1:3)

%!test
%! assert (parallel.gpu.GPUDevice.count, gpuDeviceCount ());
%! assert (parallel.gpu.GPUDevice.isAvailable, canUseGPU ());
%! assert (parallel.gpu.GPUDevice.isAvailable (1), canUseGPU ());
%! assert (parallel.gpu.GPUDevice.isAvailable (1000), false);
%! assert (parallel.gpu.GPUDevice.current.Name, gpuDevice ().Name);
%! g = gpuArray (1);
%! assert (parallel.gpu.GPUDevice.select (1).DeviceSelected);
%! assert (! existsOnGPU (g));

%!assert ([exist("gpuArray", "class"), exist("gpuArray", "file"), exist("gather", "file")], [8, 2, 2])
%!assert ([exist("gpuArray", "var"), exist("gpuArray", "dir"), exist("gpuArrays", "file")], [0, 0, 0])
%!test
%! local = 1;
%! assert ([exist("local"), exist("local", "var")], [1, 1]);

%!assert (isempty (gcp ("nocreate")))
%!error <cannot create a pool> gcp ()
%!assert (isdistributed (gpuArray (1)), false)

## A stream draws what gpurng's stream of that number does, and leaves the global one alone.
%!test
%! [a, b] = parallel.gpu.RandStream.create ("Philox", "NumStreams", 2, "seed", 7);
%! assert ({a.Seed, b.StreamIndex, b.NumStreams}, {7, 2, 2});
%! gpurng (7, "Stream", 1);
%! want = gather ({rand(1, 3, "gpuArray"), randn(2, "single", "gpuArray"), randi(9, 1, 4, "gpuArray"), ...
%!                 randperm(5, "gpuArray")});
%! before = gpurng ();
%! got = {rand(b, 1, 3), randn(b, 2, "like", single (1)), gpuArray.randi(b, 9, 1, 4), randperm(b, 5)};
%! assert (cellfun (@isgpuarray, got));
%! assert (gather (got), want);
%! assert (gpurng (), before);
%! assert (! isequal (rand (a, 1, 3), want{1}));
%! state = b.State;
%! next = gather (rand (b));
%! b.Substream = 3;
%! assert ({b.Substream, b.StreamIndex}, {3, 2});
%! assert (! isequal (rand (b, 1, 3), want{1}));
%! b.State = state;
%! assert (gather (rand (b)), next);
%! reset (b);
%! assert (gather (rand (b, 1, 3)), want{1});
%! streams = parallel.gpu.RandStream.create ("Philox", "NumStreams", 9, "StreamIndices", 2, "Seed", 7,
%!                                           "CellOutput", true);
%! assert (gather (rand (streams{1}, 1, 3)), want{1});

%!test
%! gpurng ("host");
%! s = parallel.gpu.RandStream ("Philox4x32-10", "Seed", 3);
%! want = gather (rand (s, 1, 4));
%! for k = 1:2
%!   rng (1);
%!   followed(k) = gather (rand ("gpuArray"));
%! endfor
%! assert (followed(1), followed(2));
%! reset (s, 3);
%! gpurng (5);
%! previous = parallel.gpu.RandStream.setGlobalStream (s);
%! assert ([previous.Seed, parallel.gpu.RandStream.getGlobalStream().Seed], [5, 3]);
%! got = [rand("gpuArray"), rand(s), rand("gpuArray")];
%! parallel.gpu.RandStream.setGlobalStream (previous);
%! assert (gather ([got, rand(s)]), want);
%! assert (gpurng ().Seed, 5);

%!error <the options are> parallel.gpu.RandStream ("Philox", "Sead", 1)
%!error <GENERATOR must be> parallel.gpu.RandStream ("twister")
%!error <one result for each stream> parallel.gpu.RandStream.create ("Philox", "NumStreams", 2)
%!error <from 1 to 2> parallel.gpu.RandStream.create ("Philox", "NumStreams", 2, "StreamIndices", 3)
