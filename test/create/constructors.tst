## Arrays that are made on the device.

## Asserts that NAME, given "gpuArray" after ARGS, makes the host's array without moving any data.
%!function made_alike (name, args, varargin)
%!  before = gpuStats ().bytes_to_device;
%!  agree (@(on) feval (name, args{:}, {"gpuArray"}(1:isa (on, "gpuArray")){:}), {0}, varargin{:});
%!  assert (gpuStats ().bytes_to_device, before);
%!endfunction

%!test
%! for name = {"zeros", "ones", "NaN", "Inf", "NA", "true", "false", "eye"}
%!   for sizes = {{}, {3}, {2, 5}, {[5, 2]}, {0, 3}, {-1}, {2, 3, 4}, {2.5}, {int8(2)}}
%!     made_alike (name{1}, sizes{1});
%!   endfor
%! endfor

%!test
%! for name = {"zeros", "ones", "NaN", "inf", "eye"}
%!   for type = {"single", "int8", "uint64", "logical", "Double", "nonsense"}
%!     made_alike (name{1}, {3, 2, type{1}});
%!   endfor
%! endfor

%!test
%! for name = {"zeros", "ones", "NaN", "Inf", "true", "false"}
%!   for prototype = {1, single([1, 2]), int16(3), true, 1i, zeros(0, 3)}
%!     agree (@(x) feval (name{1}, 2, 3, "like", x), prototype);
%!   endfor
%! endfor
%! assert (gather (eye (2, "like", gpuArray (int8 (5)))), int8 ([1, 0; 0, 1]));
%! assert (gather (isna (NA (1, 2, "single", "gpuArray"))), [true, true]);
%! assert (gather (gpuArray.ones (2, "single")), ones (2, "single"));

%!test
%! for bounds = {{1, 5}, {0, 0.1, 1}, {1.8, 0.05, 1.9}, {5, -2, -4}, {3, 2}, {1, 0, 3}, {-0, 1}, ...
%!               {-0, -1, -2}, {1, NaN}, {2, Inf, 3}, {7, 7}, {single(0), 0.1, 100}, ...
%!               {int8(-100), 7, 127}, {uint8(9), -2, 0}, {int8(1), 200}, {int8(1), 0.5, 3}, ...
%!               {int8(1), int16(3)}, {true, 3}}
%!   made_alike ("colon", bounds{1});
%! endfor

## A range goes to the device with its start or its step. Its limit alone is only a count.
%!test
%! agree (@(a) a:9, {2});
%! agree (@(step) 2:step:9, {1.5});
%! assert (1:gpuArray (3), 1:3);
%! assert (! isa (1:2:gpuArray (3), "gpuArray"));
%! assert (gather (sum (gpuArray.colon (1, 1e6))), 500000500000);

## A long host range is not uploaded.
%!test
%! for range = {0:0.1:7000, -(0:7e4), (1:7e4) / 3 + 0.1, (7e4:-1:1) * 0.3}
%!   agree (@(x) x, range);
%! endfor
%! assert (counted (@() sum (gpuArray (2) * (1:1e6))).bytes_to_device, 0);

%!test
%! for ends = {{0, 1}, {-0.3, 0.3}, {0.1, 7.7}, {single(0.1), 7.7}, {1i, 2.1}, {int8(1), 4}, {2, 2}}
%!   for count = {{}, {7}, {2}, {1}, {0}, {-3}, {4.5}}
%!     made_alike ("linspace", [ends{1}, count{1}]);
%!   endfor
%! endfor
%! for ends = {{0, Inf}, {-Inf, Inf}}
%!   for count = [100, 7, 2, 1, 0]
%!     agree (@(a, b) linspace (a, b, count), ends{1}, "fallback", ! startsWith (version (), "7."));
%!   endfor
%! endfor
%! for ends = {{[0.1, 2], 3.3}, {0.1, [1; 2; 7]}, {[1; 2], [0.3, 4]}, {1:2, 1:3}, {eye(2), 1}, {0, 1}}
%!   agree (@(a, b) linspace (a, b, 11), ends{1});
%! endfor

%!test
%! made_alike ("logspace", {0, 3}, "ulps", 4);
%! made_alike ("logspace", {-1, pi, 5}, "ulps", 4);
%! agree (@(a) logspace (a, 2, 7), {single(1)}, "ulps", 4);
