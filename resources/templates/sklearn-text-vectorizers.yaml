protocolVersion: 2
name: sklearn-text-vectorizers
type: job
description: Compares word counts, hashing and TF-IDF by their speed and by how well each sorts newsgroup posts into topics.

parameters:
  data: newsgroups # newsgroups is downloaded; sample is generated, with no network.
  features: 65536 # The most columns that a vectorizer may make.
  ngrams: 1 # The longest run of words to count as one term.

prerequisites:
  - name: python
    type: dockerimage
    uri: python:3.13-slim

taskRoles:
  compare:
    instances: 1
    dockerImage: python
    resourcePerInstance:
      gpu: 0
      cpu: 4
      memoryMB: 8192
    commands:
      - python3 -c 'import sklearn' 2>/dev/null || pip install scikit-learn
      - |
        python3 -u - <<'EOF'
        import random, time
        from sklearn.datasets import fetch_20newsgroups
        from sklearn.feature_extraction.text import CountVectorizer, HashingVectorizer, TfidfVectorizer
        from sklearn.linear_model import SGDClassifier
        from sklearn.model_selection import train_test_split

        features, ngrams = <% $parameters.features %>, (1, <% $parameters.ngrams %>)
        data = r"""<% $parameters.data %>"""
        assert data in ("newsgroups", "sample"), f"Unknown data: {data}"

        if data == "sample":  # Each topic favours ten words of its own.
            random.seed(0)
            words = [f"word{i}" for i in range(200)]
            topics = [i % 4 for i in range(800)]
            texts = [" ".join(random.choices(words + words[t * 10:t * 10 + 10] * 4, k=30)) for t in topics]
        else:
            texts, topics = fetch_20newsgroups(
                subset="all", remove=("headers", "footers", "quotes"), return_X_y=True)
        train, test, y_train, y_test = train_test_split(texts, topics, random_state=0)

        vectorizers = {
            "count": CountVectorizer(max_features=features, ngram_range=ngrams),
            "hashing": HashingVectorizer(n_features=features, ngram_range=ngrams),
            "tfidf": TfidfVectorizer(max_features=features, ngram_range=ngrams),
        }
        for name, vectorizer in vectorizers.items():
            start = time.perf_counter()
            x_train = vectorizer.fit_transform(train)
            seconds = time.perf_counter() - start
            model = SGDClassifier(random_state=0).fit(x_train, y_train)
            accuracy = model.score(vectorizer.transform(test), y_test)
            print(f"vectorizer={name} features={x_train.shape[1]} seconds={seconds:.3f} accuracy={accuracy:.3f}")
        EOF
