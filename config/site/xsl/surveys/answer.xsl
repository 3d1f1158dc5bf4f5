<xsl:stylesheet version="3.0" expand-text="yes" exclude-result-prefixes="#all"
                xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:xs="http://www.w3.org/2001/XMLSchema"
                xmlns:p="urn:platen" xmlns:survey="urn:sample:surveys">
  <xsl:import href="numbers.xsl"/>
  <xsl:mode on-no-match="shallow-copy"/>

  <xsl:param name="path"/>
  <xsl:param name="invitation"/>
  <xsl:param name="questions"/>
  <xsl:param name="forms"/>
  <xsl:variable name="this" select="$invitation/rows/row"/>
  <xsl:variable name="form" select="$forms/forms/form"/>
  <xsl:variable name="numbers" select="survey:number-questions($questions/rows/row)"/>

  <xsl:key name="item-by-index" match="item" use="@index"/>
  <xsl:key name="errors-by-item" match="error[@input]" use="substring-before(@input, '.') || '.'"/>

  <xsl:template match="/page">
    <page heading="{$this/title}"><xsl:apply-templates select="content"/></page>
  </xsl:template>

  <!-- A second, different post is told that it was not stored. -->
  <xsl:template match="questionnaire[$this/answered]" priority="2">
    <p class="lead" role="status" data-draft="{$path}" string="{if ($form/@refused) then 'answer.used' else 'answer.thanks'}"/>
    <xsl:call-template name="script"/>
  </xsl:template>

  <xsl:template match="questionnaire[$this/accepting = 0]">
    <p class="lead" role="status" string="answer.closed"/>
  </xsl:template>

  <xsl:template match="questionnaire">
    <p class="lead">{p:string('answer.lead', ($this/name, ($this/display_name, 'none')[1]))}</p>
    <!-- Questions never change, so the answers that a browser restores after Back are still valid. -->
    <post id="answers" autocomplete="on" data-draft="{$path}" data-respondent="{$this/name}"
          data-incomplete="{p:string('answer.incomplete', '{0}')}">
      <!-- Enter on a choice presses the form's first button. Outside a dialog, this one does nothing. -->
      <button formmethod="dialog" formnovalidate="" hidden=""/>
      <xsl:if test="$form//error[@input]">
        <p class="error" role="alert">
          <span string="answer.refused"/>
          <xsl:for-each select="$questions/rows/row[prompt][key('errors-by-item', 'answers[' || id || '].', $form)]">
            <xsl:value-of select="if (position() = 1) then ' ' else ', '"/>
            <a href="#q{id}">{$numbers(string(id))}</a>
          </xsl:for-each>
        </p>
      </xsl:if>
      <xsl:for-each-group select="$questions/rows/row" group-adjacent="id">
        <xsl:apply-templates select="."><xsl:with-param name="choices" select="current-group()"/></xsl:apply-templates>
      </xsl:for-each-group>
      <button id="send" string="answer.send"/>
      <div id="draft-notice" class="hint" hidden="">
        <p string="answer.draft"/>
        <label class="option"><input type="checkbox" id="keep-draft"/>{p:string('answer.keep-draft')}</label>
      </div>
    </post>
    <xsl:call-template name="script"/>
  </xsl:template>

  <xsl:template name="script">
    <form-support/>
    <script type="module" src="/answer.js"/>
  </xsl:template>

  <xsl:template match="row[type = 'text']">
    <p class="prompt">{prompt}</p>
  </xsl:template>

  <xsl:template match="row">
    <xsl:param name="choices"/>
    <xsl:variable name="item" select="'answers[' || id || '].'"/>
    <xsl:variable name="typed" select="key('item-by-index', id, $form)/field/value"/>
    <xsl:variable name="required" as="attribute()?">
      <xsl:if test="mandatory = 1 and type != 'several'"><xsl:attribute name="required"/></xsl:if>
    </xsl:variable>
    <fieldset class="panel" data-number="{$numbers(string(id))}">
      <xsl:if test="mandatory = 1 and type = 'several'">
        <xsl:attribute name="data-required" select="p:string('answer.required')"/>
      </xsl:if>
      <legend id="q{id}">
        <span class="prompt">{$numbers(string(id))}. {prompt}</span>
        <small>
          <xsl:value-of separator=" · " select="mandatory[. = 1]/p:string('answer.mandatory'),
              type[. = 'several']/p:string('answer.several'), points[. > 0]/p:string('answer.points', .)"/>
        </small>
      </legend>
      <xsl:choose>
        <xsl:when test="type = 'free'">
          <textarea name="{$item}comment" rows="4" data-max-length="5000" aria-labelledby="q{id}"><xsl:sequence select="$required"/>{$typed}</textarea>
        </xsl:when>
        <xsl:otherwise>
          <xsl:variable name="question" select="."/>
          <xsl:variable name="name" select="$item || (if (type = 'scale') then 'rating' else 'choice_id')"/>
          <div class="options {type}">
            <xsl:for-each select="if (type = 'scale') then (1 to xs:integer(steps)) ! [., .] else $choices ! [choice_id, label]">
              <label class="option">
                <input type="{if ($question/type = 'several') then 'checkbox' else 'radio'}" value="{?1}" name="{$name}">
                  <xsl:sequence select="$required"/>
                  <xsl:if test="string(?1) = $typed"><xsl:attribute name="checked"/></xsl:if>
                </input>
                <xsl:value-of select="?2"/>
              </label>
            </xsl:for-each>
            <!-- A radio button can be cleared only by selecting another. An empty value is not stored. -->
            <xsl:if test="mandatory = 0 and type != 'several'">
              <label class="option hint"><input type="radio" value="" name="{$name}"/>{p:string('answer.none')}</label>
            </xsl:if>
          </div>
        </xsl:otherwise>
      </xsl:choose>
      <xsl:for-each select="key('errors-by-item', $item, $form)[1]"><p class="error">{.}</p></xsl:for-each>
    </fieldset>
  </xsl:template>
</xsl:stylesheet>
