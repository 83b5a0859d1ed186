// The nodes of LeetCode's lists and trees. A source that defines one itself goes without ours.
#pragma once

#ifndef BANRYE_HAS_ListNode
struct ListNode {
  int val;
  ListNode *next;
  ListNode(int value = 0, ListNode *rest = nullptr) : val(value), next(rest) {}
};
#endif

#ifndef BANRYE_HAS_TreeNode
struct TreeNode {
  int val;
  TreeNode *left;
  TreeNode *right;
  TreeNode(int value = 0, TreeNode *lower = nullptr, TreeNode *upper = nullptr)
      : val(value), left(lower), right(upper) {}
};
#endif
