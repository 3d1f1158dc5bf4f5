<xsl:stylesheet version="3.0" expand-text="yes" exclude-result-prefixes="#all"
                xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:p="urn:platen">
  <xsl:import href="assessment.xsl"/>
  <xsl:param name="respondents"/>
  <xsl:param name="forms"/>
  <xsl:param name="added" select="()"/>

  <!-- A rejected form stays, with its message and the names that were typed. -->
  <xsl:template match="post[@form = 'invite'][$this/accepting = 0][not($forms/forms/form[@name = 'invite']/@refused)]">
    <p class="notice" string="respondents.closed"/>
  </xsl:template>

  <xsl:template match="invitation-result">
    <xsl:if test="exists($added) and not($forms/forms/form/@refused)">
      <p class="notice" role="status">{p:string('respondents.added', $added)}</p>
    </xsl:if>
  </xsl:template>

  <xsl:template match="respondents[$this/invited = 0]">
    <p string="respondents.none"/>
  </xsl:template>

  <xsl:template match="respondents">
    <p class="actions">
      <xsl:if test="number($this/invited) > number($this/answered)">
        <button id="copy-links" class="quiet" hidden="" string="respondents.copy"/>
        <a id="download-links" class="button quiet" href="{$home}/links.csv" string="respondents.download-links"/>
      </xsl:if>
      <a class="button quiet" href="{$home}/respondents.csv" string="respondents.download"/>
    </p>
    <p id="links-status" role="status" data-copied="{p:string('respondents.copied', '{0}')}"
       data-failed="{p:string('respondents.links-failed')}"/>
    <table id="respondents">
      <tr><th string="respondents.name"/><th string="respondents.link"/><td/></tr>
      <xsl:for-each select="$respondents/rows/row">
        <tr><td class="user-text">{name}</td><xsl:apply-templates select="."/></tr>
      </xsl:for-each>
    </table>
    <xsl:apply-templates select="$respondents/rows" mode="paging"/>
  </xsl:template>

  <xsl:template match="row[answered]">
    <td class="hint">{p:string('respondents.answered')} <time datetime="{answered}">{p:string('surveys.time', answered)}</time></td>
    <td class="number">{score ! (. || ' / ' || $this/points)}</td>
  </xsl:template>

  <xsl:template match="row">
    <td><a class="link" href="/answer/{token}">/answer/{token}</a></td>
    <td class="number">
      <button class="quiet small" form="withdraw" name="respondent" value="{id}" string="respondents.withdraw"
              data-confirmation="{p:string('respondents.withdraw.confirmation', string(name))}"/>
    </td>
  </xsl:template>
</xsl:stylesheet>
