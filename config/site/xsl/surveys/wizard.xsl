<!-- The wizard's three steps, and the templates from which public/wizard.js builds each element. -->
<xsl:stylesheet version="3.0" expand-text="yes" exclude-result-prefixes="#all"
                xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:p="urn:platen">
  <xsl:mode on-no-match="shallow-copy"/>

  <xsl:param name="user"/>
  <xsl:param name="assessment"/>
  <xsl:param name="tallies"/>

  <xsl:variable name="types" select="'one', 'several', 'scale', 'free', 'text'"/>

  <!-- The initial draft: empty, or a copy of one of the user's assessments. A survey stores no points, so its copy has
       those of a new question, in case it becomes a test. -->
  <xsl:variable name="start">
    <xsl:variable name="elements" as="map(*)*">
      <xsl:for-each-group select="$tallies/rows/row" group-adjacent="id">
        <xsl:sequence select="map {
            'type': string(type), 'prompt': string(prompt), 'mandatory': mandatory = 1,
            'points': if ($assessment/rows/row/kind = 'test') then string(points) else '1',
            'steps': string(steps),
            'choices': array { current-group()[label] ! map { 'label': string(label), 'correct': correct = 1 } } }"/>
      </xsl:for-each-group>
    </xsl:variable>
    <xsl:value-of select="serialize(map {
        'title': string($assessment//title), 'kind': string(($assessment//kind, 'survey')[1]), 'elements': array { $elements }
      }, map { 'method': 'json' })"/>
  </xsl:variable>

  <xsl:template match="wizard">
    <noscript><p class="error" string="wizard.needs-script"/></noscript>
    <ol class="steps">
      <xsl:for-each select="'about', 'questions', 'review'"><li data-step="{.}" string="wizard.{.}"/></xsl:for-each>
    </ol>

    <p id="resumed" class="notice" hidden="" string="wizard.resumed"/>
    <p id="earlier" class="notice toolbar" hidden="">
      <span string="wizard.earlier"/>
      <button id="restore-earlier" class="quiet small" string="wizard.restore"/>
      <button id="discard-earlier" class="quiet small" string="wizard.discard-earlier"/>
    </p>

    <post id="wizard" novalidate="" data-draft="draft:{$user/user/@id}:{$assessment//id}" data-start="{$start}"
          data-copy="{exists($assessment/rows/row)}" data-session-ended="{p:string('wizard.session-ended', string($user/user/@name))}">
      <!-- The script's messages. It fills in their placeholders. -->
      <xsl:for-each select="'failed', 'needs-correct', 'empty', 'discard-confirmation', 'removed', 'mandatory',
          'review-points', 'review-total', 'review-no-points', 'review-steps'">
        <xsl:attribute name="data-{.}" select="p:string('wizard.' || ., '{0}')"/>
      </xsl:for-each>
      <section data-step="about" class="panel narrow" tabindex="-1" aria-label="{p:string('wizard.about')}" hidden="">
        <div class="field">
          <label for="title" string="wizard.name"/>
          <input id="title" data-max-length="200" required="" pattern=".*\S.*"/>
        </div>
        <fieldset class="field">
          <legend string="wizard.kind"/>
          <xsl:for-each select="'survey', 'test'">
            <label class="option"><input type="radio" name="kind" value="{.}"/>{p:string('wizard.kind.' || .)}</label>
          </xsl:for-each>
        </fieldset>
      </section>

      <section data-step="questions" tabindex="-1" aria-label="{p:string('wizard.questions')}" hidden="">
        <ol id="elements"/>
        <p class="actions">
          <xsl:for-each select="$types">
            <button type="button" class="quiet small" data-add="{.}" data-name="{p:string('type.' || .)}">+ {p:string('type.' || .)}</button>
          </xsl:for-each>
        </p>
      </section>

      <section data-step="review" class="panel" tabindex="-1" aria-label="{p:string('wizard.review')}" hidden="">
        <h2 id="review-title"/>
        <p id="review-total"/>
        <ol id="review"/>
        <p class="hint" string="wizard.final"/>
      </section>

      <p id="storage-problem" class="error" role="alert" hidden="" string="wizard.not-stored"/>
      <p id="problem" class="error" role="alert"/>
      <p class="actions">
        <button id="next" data-next="{p:string('wizard.next')}" data-save="{p:string('wizard.save')}" string="wizard.next"/>
        <button id="back" type="button" class="quiet" string="wizard.back"/>
        <button id="discard" type="button" class="quiet" string="wizard.discard"/>
      </p>
    </post>

    <template id="element">
      <li class="panel">
        <div class="toolbar">
          <b/>
          <button type="button" class="quiet small" data-move="-1" aria-label="{p:string('wizard.up')}">↑</button>
          <button type="button" class="quiet small" data-move="1" aria-label="{p:string('wizard.down')}">↓</button>
          <button type="button" class="quiet small" data-remove="" string="wizard.remove"/>
        </div>
        <textarea data-key="prompt" rows="2" data-max-length="4000" required=""
                  aria-label="{p:string('wizard.prompt')}" placeholder="{p:string('wizard.prompt')}"/>
        <ol class="choices" data-types="one several"/>
        <div class="toolbar">
          <button type="button" class="quiet small" data-types="one several" data-add-choice="">+ {p:string('wizard.choice')}</button>
          <label data-types="scale">{p:string('wizard.steps')} <input type="number" data-key="steps" min="2" max="10" required=""/></label>
          <label data-types="one several" data-test="">{p:string('wizard.points')} <input type="number" data-key="points" min="0" max="100" required=""/></label>
          <label class="option" data-types="one several scale free"><input type="checkbox" data-key="mandatory"/>{p:string('wizard.mandatory')}</label>
        </div>
      </li>
    </template>

    <template id="choice">
      <li class="toolbar">
        <input data-key="label" data-max-length="500" required="" pattern=".*\S.*"
               aria-label="{p:string('wizard.choice')}" placeholder="{p:string('wizard.choice')}"/>
        <label class="option" data-test=""><input type="checkbox" data-key="correct"/>{p:string('results.correct')}</label>
        <button type="button" class="quiet small" data-remove="" aria-label="{p:string('wizard.remove')}">×</button>
      </li>
    </template>

    <template id="removed">
      <li class="toolbar removed">
        <span class="hint"/>
        <button type="button" class="quiet small" data-undo="" string="wizard.undo"/>
      </li>
    </template>

    <form-support/>
    <script type="module" src="/wizard.js"/>
  </xsl:template>
</xsl:stylesheet>
