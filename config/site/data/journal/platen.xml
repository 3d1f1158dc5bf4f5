<entry date="2026-03-02">
  <title xml:lang="en">What a platen is</title>
  <title xml:lang="fr">Qu'est-ce qu'une platine ?</title>
  <p xml:lang="en">In a hand press, the platen is the flat plate that pushes the paper against the inked type. It adds
    nothing of its own: what is set in the forme is what comes off the press.</p>
  <p xml:lang="fr">Dans une presse à bras, la platine est la plaque qui appuie le papier sur les caractères encrés. Elle
    n'ajoute rien : ce qui est composé dans la forme est ce qui sort de la presse.</p>
</entry>
