<xsl:stylesheet version="3.0" expand-text="yes" exclude-result-prefixes="#all"
                xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:xs="http://www.w3.org/2001/XMLSchema"
                xmlns:p="urn:platen" xmlns:survey="urn:sample:surveys">
  <xsl:import href="assessment.xsl"/>
  <xsl:import href="numbers.xsl"/>
  <xsl:param name="scores"/>
  <xsl:param name="tallies"/>
  <xsl:param name="ratings"/>
  <xsl:param name="comments"/>

  <xsl:variable name="numbers" select="survey:number-questions($tallies/rows/row)"/>

  <xsl:key name="rows-by-id" match="row" use="id"/>
  <xsl:key name="rows-by-element" match="row" use="element_id"/>

  <xsl:template match="results">
    <xsl:apply-templates select="$scores/rows[row]" mode="scores"/>
    <xsl:for-each-group select="$tallies/rows/row[type != 'text']" group-adjacent="id">
      <section class="panel result">
        <h2 class="prompt">{$numbers(string(id))}. {prompt}</h2>
        <xsl:apply-templates select="." mode="chart"><xsl:with-param name="choices" select="current-group()"/></xsl:apply-templates>
      </section>
    </xsl:for-each-group>
    <xsl:apply-templates select="$comments/rows[row]" mode="comments"/>
    <xsl:if test="($tallies, $ratings)/rows/row/n > 0">
      <p class="actions"><a class="button quiet" href="{$home}/answers.csv" string="results.download"/></p>
    </xsl:if>
  </xsl:template>

  <xsl:template match="rows" mode="scores">
    <section class="panel result">
      <h2>{p:string('results.scores', (sum(row/(score * n)) div sum(row/n), $this/points))}</h2>
      <table class="chart">
        <xsl:for-each select="row">
          <xsl:call-template name="bar">
            <xsl:with-param name="label" select="score || ' / ' || $this/points"/>
            <xsl:with-param name="count" select="n"/>
          </xsl:call-template>
        </xsl:for-each>
      </table>
    </section>
  </xsl:template>

  <xsl:template match="row[type = ('one', 'several')]" mode="chart">
    <xsl:param name="choices"/>
    <table class="chart">
      <xsl:for-each select="$choices">
        <xsl:call-template name="bar">
          <xsl:with-param name="label" select="label"/>
          <xsl:with-param name="count" select="n"/>
          <xsl:with-param name="correct" select="correct = 1 and points > 0"/>
        </xsl:call-template>
      </xsl:for-each>
    </table>
  </xsl:template>

  <xsl:template match="row[type = 'scale']" mode="chart">
    <xsl:variable name="given" select="key('rows-by-element', id, $ratings)"/>
    <table class="chart">
      <xsl:for-each select="1 to xs:integer(steps)">
        <xsl:call-template name="bar">
          <xsl:with-param name="label" select="."/>
          <xsl:with-param name="count" select="sum($given[rating = current()]/n)"/>
        </xsl:call-template>
      </xsl:for-each>
    </table>
    <xsl:if test="$given"><p class="hint">{p:string('results.mean', sum($given/(rating * n)) div sum($given/n))}</p></xsl:if>
  </xsl:template>

  <xsl:template match="row[type = 'free']" mode="chart">
    <p class="hint">{p:string('results.written', sum(key('rows-by-element', id, $ratings)/n))}</p>
  </xsl:template>

  <!-- One bar: its share of all who have answered. -->
  <xsl:template name="bar">
    <xsl:param name="label"/>
    <xsl:param name="count" as="xs:double"/>
    <xsl:param name="correct" select="false()"/>
    <xsl:variable name="share" select="$count div max((number($this/answered), $count, 1))"/>
    <tr class="{'correct'[$correct]}">
      <th scope="row">{$label}<xsl:if test="$correct"> <small string="results.correct"/></xsl:if></th>
      <td><span class="bar" style="width: {format-number($share, '0.#%')}"/></td>
      <td class="number">{p:string('results.share', ($count, $share))}</td>
    </tr>
  </xsl:template>

  <xsl:template match="rows" mode="comments">
    <h2 string="results.comments"/>
    <xsl:for-each-group select="row" group-adjacent="element_id">
      <h3 class="prompt">{$numbers(string(element_id))}. {key('rows-by-id', current-grouping-key(), $tallies)[1]/prompt}</h3>
      <xsl:for-each select="current-group()">
        <blockquote><p class="prompt">{comment}</p><cite class="user-text">{name}</cite></blockquote>
      </xsl:for-each>
    </xsl:for-each-group>
    <xsl:apply-templates select="." mode="paging"/>
  </xsl:template>
</xsl:stylesheet>
