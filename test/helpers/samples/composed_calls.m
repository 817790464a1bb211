## Octave's own .m functions that run on the device as they are, each with arguments that show it.
function calls = composed_calls ()
  x = [0.1, 0.7, 0.4; 0.9, 0.2, 0.6; 0.3, 0.8, 0.5];
  v = [0.1, 0.7, 0.4, 0.9];
  groups = {{x}, ["acosd acot acotd acsch asech asind atand center cosd cot cotd coth csc ", ...
                  "cscd csch cumtrapz deg2rad fftshift flip fliplr flipud gradient ", ...
                  "ifftshift kurtosis meansq nextpow2 nonzeros rad2deg range reallog ", ...
                  "realsqrt rescale rot90 sec secd sech shiftdim sinc sind skewness std ", ...
                  "tand trace trapz var vecnorm zscore"]
            {v}, "meshgrid ndgrid polyder polyint toeplitz vander"
            {v, v + 1}, "atan2d beta cart2pol pol2cart polyval realpow xor"
            {v, 3}, "nthroot postpad prepad repelem"
            {x, x'}, "cross"};
  calls = struct ();
  for group = groups'
    for name = strsplit (group{2})
      calls.(name{1}) = group{1};
    endfor
  endfor
endfunction
