<!-- One line of an administrator's log. The subject is copied in, so the line outlives what it is about. -->
<record>
  <field name="owner" references="platen_accounts" required="true" on-delete="cascade"/>
  <field name="happened" type="timestamp" required="true"/>
  <field name="action" length="20" required="true"/>
  <field name="subject"/>
  <!-- The previous title, the number of invitations, or the name of a withdrawn respondent. -->
  <field name="detail"/>
</record>
