// The mind `@Name@`, written by `ebn export`. Change the network, and export it again.
//
//     var mind = new @Name@();
//     double[] inputs = @Name@.Defaults();
//     var selected = new bool[@Name@.Modules];
//
// In each frame:
//
//     inputs[@Name@.In.@input_constant@] = 1;
//     mind.Step(inputs, selected);
//     if (selected[@Name@.Run.@module_constant@]) { ... }
//
// When a run ends, for learning and cooldowns:
//
//     mind.Report(@Name@.Run.@module_constant@, worked);
//
// A step allocates nothing. Minds share nothing, so any thread may step one.

using System;
using System.Collections.ObjectModel;

public sealed class @Name@ {
    public const int Inputs = @input_count@;
    public const int Modules = @module_count@;

    /// <summary>The place of each input.</summary>
    public static class In {
        @inputs@
    }

    /// <summary>The place of each module.</summary>
    public static class Run {
        @modules@
    }

    public static readonly ReadOnlyCollection<string> InputNames = Array.AsReadOnly(new[] {
        @input_names@
    });

    public static readonly ReadOnlyCollection<string> ModuleNames = Array.AsReadOnly(new[] {
        @module_names@
    });

    public @Name@() {
        Reset();
    }

    /// <summary>A new array of inputs that make nothing true.</summary>
    public static double[] Defaults() {
        return new double[] {
            @defaults@
        };
    }

    /// <summary>Forgets everything.</summary>
    public void Reset() {
        for (int place = 0, part = 0; place < state.Length; place++) {
            if (place == Ends[part]) part++;
            state[place] = Fresh[part];
        }
    }

    /// <summary>One cycle. A NaN, or a truth outside 0 to 1, throws and changes nothing.</summary>
    public void Step(double[] inputs, bool[] selected) {
        if (inputs == null || inputs.Length != Inputs) {
            throw new ArgumentException("There must be @input_count@ inputs.", "inputs");
        }
        if (selected == null || selected.Length != Modules) {
            throw new ArgumentException("There must be a place for each of @module_count@ modules.", "selected");
        }
        for (int input = 0; input < Inputs; input++) {
            if (!(inputs[input] >= Least[input] && inputs[input] <= Greatest[input])) {
                string why = double.IsNaN(inputs[input]) ? "." : ": a truth is from 0 to 1.";
                throw new ArgumentException(InputNames[input] + " cannot be " + inputs[input] + why, "inputs");
            }
        }
        Cycle(state, inputs, selected);
    }

    /// <summary>The outcome of a run, for learning and cooldowns.</summary>
    public void Report(int module, bool worked) {
        CheckModule(module);
        @report@
    }

    /// <summary>As the last step left it.</summary>
    public double Activation(int module) {
        CheckModule(module);
        @activation@
    }

    /// <summary>The whole state, after its version and its layout. It may hold infinity.</summary>
    public double[] Save() {
        var saved = new double[2 + state.Length];
        saved[0] = Version;
        saved[1] = Layout;
        state.CopyTo(saved, 2);
        return saved;
    }

    /// <summary>Returns to what Save gave. One that does not fit throws and changes nothing.</summary>
    public void Restore(double[] saved) {
        if (saved != null && saved.Length > 0 && saved[0] > Version) {
            throw new ArgumentException("This was saved by a later release: upgrade ebnlang, and export again.", "saved");
        }
        if (saved == null || saved.Length != 2 + state.Length || saved[0] != Version || saved[1] != Layout) {
            throw new ArgumentException("This was not saved by a mind of this network.", "saved");
        }
        for (int place = 0, part = 0; place < state.Length; place++) {
            if (place == Ends[part]) part++;
            if (!(saved[2 + place] >= Lows[part] && saved[2 + place] <= Highs[part])) {
                throw new ArgumentException("This saved mind is damaged.", "saved");
            }
        }
        Array.Copy(saved, 2, state, 0, state.Length);
    }

    // ---------------------------------------------------------------------------------------------

    const int Version = @version@;
    const int Layout = @layout@;

    // The parts of the state: where each ends, what it holds at first, and what it may hold.
    static readonly int[] Ends = { @ends@ };
    static readonly double[] Fresh = { @fresh@ };
    static readonly double[] Lows = { @lows@ };
    static readonly double[] Highs = { @highs@ };

    static readonly double[] Least = {
        @least@
    };
    static readonly double[] Greatest = {
        @greatest@
    };

    readonly double[] state = new double[@state_size@];
    @tables@
    @work@

    static void CheckModule(int module) {
        if (module < 0 || module >= Modules) {
            throw new ArgumentOutOfRangeException("module", "There is no module " + module + ".");
        }
    }

@if as_exponent@
    // The number whose exponent is the lowest bits of x.
    static double AsExponent(double x) {
        return BitConverter.Int64BitsToDouble(BitConverter.DoubleToInt64Bits(x) << 52);
    }

@end as_exponent@
@if exponent_of@
    static double ExponentOf(double x) {
        return ((BitConverter.DoubleToInt64Bits(x) >> 52) & 4095) - 1023;
    }

@end exponent_of@
    @helpers@
    void Cycle(double[] state, double[] inputs, bool[] selected) {
        @cycle@
    }
}
