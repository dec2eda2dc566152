protocolVersion: 2
name: cntk-g2p
type: job
description: Trains a CNTK model that turns spelling into pronunciation (grapheme to phoneme), with its data, code and output on HDFS.

parameters:
  data: hdfs # hdfs reads and writes the cluster's HDFS; sample is a few words, with no network.
  address: hdfs://namenode.example:9000 # The address of your HDFS name node.
  client: hdfs # The hdfs program. If the image has none, give its path on a storage.
  epochs: 10 # Passes over the training data.
  rate: 0.002 # The learning rate.
  batch: 64 # Words in each step.

prerequisites:
  - name: cntk
    type: dockerimage
    uri: openpai/standard:python_3.6-cntk_2.7-gpu
  - name: dictionary
    type: data
    uri:
      - /examples/cntk/data # Holds cmudict.dict, the CMU Pronouncing Dictionary.
  - name: code
    type: script
    uri: /examples/cntk/code # Optional. A train.py there replaces the one below.
  - name: model
    type: output
    uri: /examples/cntk/output

taskRoles:
  train:
    instances: 1
    dockerImage: cntk
    resourcePerInstance:
      gpu: 1
      cpu: 8
      memoryMB: 16384
    data: dictionary
    script: code
    output: model
    commands:
      - |
        { read -r data; read -r address; read -r client; } <<'EOF'
        <% $parameters.data %>
        <% $parameters.address %>
        <% $parameters.client %>
        EOF
        dfs() { "$client" dfs -fs "$address" "$@"; }
        mkdir -p code data output
      - |
        cat > code/train.py <<'EOF'
        import random, sys
        import cntk as C
        import numpy as np

        epochs, rate, batch = int(sys.argv[1]), float(sys.argv[2]), int(sys.argv[3])
        with open("data/cmudict.dict", encoding="latin-1") as file:  # Each line is a word and its phonemes.
            lines = [line.split("#")[0].split() for line in file if line[0].isalpha()]
        pairs = [(line[0].split("(")[0], line[1:] + ["END"]) for line in lines]

        def encoder(sequences):
            """The size of the sequences' alphabet, and a function that one-hot encodes in it."""
            index = {symbol: i for i, symbol in enumerate(sorted(set().union(*sequences)))}
            rows = np.eye(len(index), dtype=np.float32)
            return len(index), lambda sequence: rows[[index[symbol] for symbol in sequence]]

        (letter_count, spell), (sound_count, say) = map(encoder, zip(*pairs))
        letters = C.sequence.input_variable(letter_count, sequence_axis=C.Axis("letters"))
        sounds = C.sequence.input_variable(sound_count, sequence_axis=C.Axis("sounds"))

        # Read the word, then predict each phoneme from it and from the true ones before.
        word = C.layers.Fold(C.layers.LSTM(256), go_backwards=True)(letters)
        context = C.splice(C.sequence.past_value(sounds), C.sequence.broadcast_as(word, sounds))
        model = C.layers.Dense(sound_count)(C.layers.Recurrence(C.layers.LSTM(256))(context))
        criteria = C.cross_entropy_with_softmax(model, sounds), C.classification_error(model, sounds)
        learner = C.adam(model.parameters, C.learning_parameter_schedule(rate), C.momentum_schedule(0.9))
        trainer = C.Trainer(model, criteria, [learner])

        for epoch in range(1, epochs + 1):
            random.shuffle(pairs)
            history = []
            for start in range(0, len(pairs), batch):
                words, phonemes = zip(*pairs[start:start + batch])
                trainer.train_minibatch({letters: list(map(spell, words)), sounds: list(map(say, phonemes))})
                history.append((trainer.previous_minibatch_loss_average, trainer.previous_minibatch_evaluation_average))
            loss, error = np.mean(history, axis=0)
            print(f"epoch={epoch} loss={loss:.4f} accuracy={1 - error:.3f}")
        model.save("output/g2p.model")
        EOF
      - |
        if [ "$data" = sample ]; then
          printf '%s\n' 'cat K AE T' 'bat B AE T' 'cab K AE B' 'tab T AE B' > data/cmudict.dict
        else
          dfs -get -f '<% $data.uri[0] %>/*' data
          if dfs -test -d '<% $script.uri %>'; then dfs -get -f '<% $script.uri %>/*' code; fi
        fi
      - python3 -u code/train.py <% $parameters.epochs %> <% $parameters.rate %> <% $parameters.batch %>
      - |
        if [ "$data" != sample ]; then
          dfs -mkdir -p "<% $output.uri %>/$PAI_JOB_NAME"
          dfs -put -f output/* "<% $output.uri %>/$PAI_JOB_NAME"
        fi
