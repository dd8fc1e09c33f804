// See hosts.py.
using System;
using System.Linq;

static class Drive {
    static void Main() {
        Type[] types = { TYPES };
        dynamic mind = null;
        double[] saved = null;
        bool[] selected = null;
        for (string line; (line = Console.ReadLine()) != null;) {
            string[] words = line.Split(' ');
            if (words[0] == "network") {
                Type type = types[int.Parse(words[1])];
                mind = Activator.CreateInstance(type);
                selected = new bool[(int)type.GetField("Modules").GetValue(null)];
            } else if (words[0] == "step") {
                var bits = words.Skip(1).Select(word => Convert.ToInt64(word, 16));
                try {
                    mind.Step(bits.Select(BitConverter.Int64BitsToDouble).ToArray(), selected);
                } catch (ArgumentException) {
                    Console.WriteLine("= refused");
                    continue;
                }
                Console.Write("= " + string.Concat(selected.Select(runs => runs ? "1" : "0")));
                for (int module = 0; module < selected.Length; module++) {
                    Console.Write(" {0:x}", BitConverter.DoubleToInt64Bits((double)mind.Activation(module)));
                }
                Console.WriteLine();
            } else if (words[0] == "report") {
                mind.Report(int.Parse(words[1]), words[2] == "1");
            } else if (words[0] == "save") {
                saved = mind.Save();
            } else if (words[0] == "restore") {
                mind.Restore(saved);
            } else {
                mind.Reset();
            }
        }
    }
}
